#pragma once

#include "ui/inspect/page.h"

/* Gives the page's window "view.*", an action for each option, and "inspect.*"; and the page their keys. */
void ms_inspect_add_actions(MsInspectPage *page);
