#!/bin/bash
# Runs libFuzzer targets from fresh seeds, and prints a TAP line for each.
#
#   CC=clang CXX=clang++ meson setup BUILD -Dtests=true -Dfuzz=true -Db_sanitize=address,undefined -Db_lundef=false -Doptimization=1
#   tests/fuzz/run.sh BUILD LIMIT [TARGET...]
#
# LIMIT is libFuzzer's -max_total_time=SECONDS or -runs=COUNT, for each target.
# FUZZ_SEED picks the mutations. A failing input and the log stay in BUILD/tests/fuzz/TARGET/.
set -euo pipefail

if (($# < 2)); then
    echo "usage: $0 BUILD LIMIT [TARGET...]" >&2
    exit 2
fi
build=$1 limit=$2
shift 2
targets=("$@")
if ((${#targets[@]} == 0)); then
    mapfile -t targets < <(ninja -C "$build" -t targets all | sed -n 's|^tests/fuzz/fuzz-\([a-z0-9_-]*\):.*|\1|p')
fi
if ((${#targets[@]} == 0)); then
    echo "Bail out! $build was not set up with -Dfuzz=true"
    exit 1
fi
ninja -C "$build" "${targets[@]/#/tests/fuzz/fuzz-}" >&2

echo "1..${#targets[@]}"
number=0 status=0
for target in "${targets[@]}"; do
    number=$((number + 1))
    work=$build/tests/fuzz/$target
    rm -rf "$work"
    mkdir -p "$work/corpus"
    if MIPSMITH_FUZZ_SEEDS=$work/corpus G_SLICE=always-malloc UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1 \
        "$build/tests/fuzz/fuzz-$target" -seed="${FUZZ_SEED:-1}" "$limit" -timeout=20 \
        -max_len=8192 -artifact_prefix="$work/" "$work/corpus" >"$work/log" 2>&1; then
        echo "ok $number fuzz $target # $(tail -n 1 "$work/log")"
    else
        echo "not ok $number fuzz $target"
        tail -n 60 "$work/log" | sed 's/^/# /'
        status=1
    fi
done
exit $status
