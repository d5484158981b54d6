#!/bin/bash
# Runs every kernel on Oclgrind's simulated device, and fails if it reports anything.
#
#   tests/checkers/oclgrind.sh BUILD [ARGS...]
#
# ARGS go to the test program: "-m slow" adds sizes, and "-p /every-kernel/bc7" picks one case.
set -euo pipefail

build=$1
shift
ninja -C "$build" tests/checkers/every-kernel >&2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Optimised code has instructions that Oclgrind lacks, and loses the private arrays that it checks.
status=0
XDG_CACHE_HOME=$work OCL_ICD_VENDORS=/usr/lib/oclgrind/liboclgrind-rt-icd.so OCLGRIND_LOG=$work/log \
    OCLGRIND_DATA_RACES=1 OCLGRIND_UNIFORM_WRITES=1 OCLGRIND_MAX_ERRORS=10 \
    OCLGRIND_BUILD_OPTIONS="-cl-opt-disable -Dalways_inline=unused" \
    "$build/tests/checkers/every-kernel" "$@" || status=$?
[[ ! -s $work/log ]] || { cat "$work/log" && status=1; }
exit $status
