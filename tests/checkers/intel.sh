#!/bin/bash
# Runs every kernel on Intel's CPU runtime, a second OpenCL compiler. It miscompiles some, and the result
# must be right all the same, because the CPU takes over.
#
#   tests/checkers/intel.sh BUILD PREFIX [ARGS...]
#
# PREFIX is where conda-forge's intel-opencl-rt is installed. ARGS go to the test program.
set -euo pipefail

build=$1 prefix=$(realpath "$2")
shift 2
ninja -C "$build" tests/checkers/every-kernel >&2
# For AVX-512 it has written an instruction that does not exist, in UASTC's encoder.
export CL_CONFIG_CPU_TARGET_ARCH=core-avx2
XDG_CACHE_HOME=$(realpath "$build")/tests/cache OCL_ICD_VENDORS=$prefix/etc/OpenCL/vendors \
    LD_PRELOAD=$prefix/lib/libstdc++.so.6 "$build/tests/checkers/every-kernel" -m slow --driver-may-err "$@"
