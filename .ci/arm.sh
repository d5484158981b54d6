#!/usr/bin/env bash
# Cross-builds the tool and the library for Arm64, and runs them under qemu. The build is in build-arm, and
# FOLDER keeps Debian's arm64 libraries. It needs Linux 6.7, where a namespace has its own binfmt_misc.
#
#   .ci/arm.sh FOLDER                 runs the tests and the golden digests
#   .ci/arm.sh FOLDER test ARGS...    runs only what "meson test" picks by ARGS
#   .ci/arm.sh FOLDER count PICTURE   counts the instructions that each encoder executes, by instruction set
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=build-aux/packages.sh
source "$root/build-aux/packages.sh"
folder=$(realpath -m "${1:?usage: arm.sh FOLDER [test ARGS... | count PICTURE]}")
sysroot=$folder/sysroot
build=$root/build-arm
shift

# They are unpacked, since installing some of them would remove the machine's own.
make_sysroot() {
    local wanted tree=$folder/unpacked
    wanted=$(printf '%s\n' libc6-dev libstdc++-12-dev "${build_packages[@]}" libegl-mesa0 |
        grep -E -- '-dev$|-headers$|mesa' | grep -vE 'gtk|adwaita|epoxy' | paste -sd,)
    "${as_root[@]}" rm -rf "$tree"
    mkdir -p "$folder"
    mmdebstrap --quiet --variant=extract --architectures=arm64 --include="$wanted" bookworm "$tree"
    find "$tree" -type l -lname '/*' -printf '%l\0%p\0' | while read -rd '' target && read -rd '' link; do
        ln -sfrT "$tree$target" "$link"
    done
    # qemu looks here first for every path, so there must be no /tmp or /dev.
    find "$tree" -mindepth 1 -maxdepth 1 ! -name lib ! -name usr -exec rm -rf {} +
    rm -rf "${tree:?}"/usr/{bin,sbin,share/locale}
    mv "$tree" "$sysroot"
}

cross_file() {
    cat <<END
[constants]
target = ['--target=aarch64-linux-gnu', '--sysroot=$sysroot']

[binaries]
c = ['clang'] + target
cpp = ['clang++'] + target
c_ld = 'lld'
cpp_ld = 'lld'
ar = 'ar'
pkgconfig = 'pkg-config'

[properties]
sys_root = '$sysroot'
pkg_config_libdir = ['$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig', '$sysroot/usr/share/pkgconfig']
needs_exe_wrapper = false

[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
END
}

# The tests start the tool as any other program, so the kernel has to know how.
if [[ -z ${QEMU_LD_PREFIX:-} ]]; then
    install_missing "${build_packages[@]}" "${test_packages[@]}" lld binutils-aarch64-linux-gnu mmdebstrap qemu-user
    [[ -d $sysroot ]] || make_sysroot
    QEMU_LD_PREFIX=$sysroot exec unshare --map-root-user --mount "$0" "$folder" "$@"
fi
mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
# At byte 16 of an ELF file: its type, 2 or 3, and machine 183.
printf '%s' ":arm64:M:16:\x02\x00\xb7\x00:\xfe\xff\xff\xff:$(command -v qemu-aarch64):" >/proc/sys/fs/binfmt_misc/register

cross_file >"$folder/cross.ini"
configure "$build" --cross-file "$folder/cross.ini" -Dgui=false -Dwerror=true
tool=$build/app/cli/mipsmith-cli

if [[ ${1:-} == count ]]; then
    meson configure "$build" -Disas=portable,neon,dotprod
    meson compile -C "$build" mipsmith-cli >&2
    exec "$root/tests/bench/instructions.py" "$tool" "${2:?name a picture}"
fi

meson configure "$build" -Disas=neon,dotprod
# A Cortex-A76 has the dot products, and a Cortex-A72 would stop at the first.
export QEMU_CPU=${QEMU_CPU:-cortex-a76}
# PoCL would run its compiler under emulation too.
export MIPSMITH_TEST_DEVICE=none
(($# == 0)) || exec meson test -C "$build" --print-errorlogs "${@:2}"
meson test -C "$build" --print-errorlogs --no-suite samples
QEMU_CPU=cortex-a72 meson test -C "$build" --print-errorlogs --no-rebuild digests
