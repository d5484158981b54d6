/* How far each node may go, so that rows exist before they are read and do not pile up. Private to
 * the device layer, and used only on the run's thread. */
#pragma once

#include "core/device/node.h"

/* The grid row up to which the node's inputs allow it to go. If *awaited is NULL, it gets an outside
 * plane that is still being filled. */
int ms_node_limit(const MsNode *node, MsPlane **awaited);

/* On the CPU, a large transient plane never exists whole: its node stays just ahead
 * of its readers, and new rows take the place of those behind them. */
int ms_node_paced(const MsNode *node, int limit, int threads);
/* Call after each of its bands, to give up the input rows that no reader needs any more. */
void ms_node_discard_spent(const MsNode *node);
/* Once the node is done, frees the scratch planes that it alone read. */
void ms_node_drop_scratch(const MsNode *node, MsCommands *commands);
