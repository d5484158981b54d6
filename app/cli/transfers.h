/* "bench --transfers": a flip-and-invert pass with each way of moving the data. */
#pragma once

#include "app/cli/session.h"

CliStatus cli_bench_transfers(CliSession *session);
