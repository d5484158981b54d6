#!/usr/bin/env bash
# Tries the project on Debian 13, in a root of its own that is made if it is missing.
#
#   .ci/debian13.sh ROOT             builds the programs with warnings as errors, and converts a picture
#   .ci/debian13.sh ROOT COMMAND...  runs that instead, such as "./dev test", in a copy of the working tree
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=build-aux/packages.sh
source "$root/build-aux/packages.sh"

# Optimising is most of a build's time, and finds nothing that Debian 12 would not.
build_and_convert() {
    configure build-check -Dwerror=true -Dtests=false -Disas=portable,avx512 -Doptimization=0
    meson compile -C build-check
    local tool=build-check/app/cli/mipsmith-cli
    $tool convert build-check/data/sample.png -f bc1 -q fast -o build-check/sample.dds
    $tool compare build-check/data/sample.png build-check/sample.dds --json |
        python3 -c 'import json, sys; sys.exit(json.load(sys.stdin)["psnr_db"] < 30)'
}

if [[ ${1:?usage: debian13.sh ROOT [COMMAND...]} == --inside ]]; then
    install_missing "${build_packages[@]}"
    shift
    "${@:-build_and_convert}"
    exit
fi

exec "$root/build-aux/debian13.sh" "$1" .ci/debian13.sh --inside "${@:2}"
