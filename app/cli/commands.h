#pragma once

#include "app/cli/session.h"

extern const CliCommand cli_convert, cli_rank, cli_compare, cli_info, cli_devices, cli_formats, cli_bench;

CliStatus cli_bench_transfers(CliSession *session);
