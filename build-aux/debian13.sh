#!/usr/bin/env bash
# Runs a command on Debian 13, in a copy of the working tree. ROOT holds that system, and is made if it is missing.
#
#   build-aux/debian13.sh ROOT COMMAND...
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=build-aux/packages.sh
source "$root/build-aux/packages.sh"

((EUID == 0)) || exec sudo "$0" "$@"
system=$(realpath -m "${1:?usage: debian13.sh ROOT COMMAND...}")
shift
install_missing debootstrap rsync
if [[ ! -e $system/etc/dpkg/dpkg.cfg.d/no-sync ]]; then
    debootstrap --variant=minbase trixie "$system" >&2
    echo force-unsafe-io >"$system/etc/dpkg/dpkg.cfg.d/no-sync"
fi
# Build folders stay, and only a file whose content changed gets a new time, so a second run builds no more than it must.
rsync -rlpc --delete --include=/build-aux --exclude={'/build*',/.git,/.cache} "$root/" "$system/src"
# The mounts and the processes are private, so they end with the command.
exec unshare --mount --pid --kill-child bash -ec '
    for folder in dev sys; do mount --rbind "/$folder" "$0/$folder"; done
    mount -t proc proc "$0/proc"
    chroot "$0" env -i -C /src HOME=/root LANG=C.UTF-8 PATH=/usr/bin:/usr/sbin "$@"
    exit
' "$system" "$@"
