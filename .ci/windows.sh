#!/usr/bin/env bash
# Builds for Windows as "./dev windows" does, and checks the result under Wine. FOLDER keeps the Debian 13 system
# and the libraries for the next run, and gets screenshot.png.
#
#   .ci/windows.sh FOLDER                runs every check
#   .ci/windows.sh FOLDER test ARGS...   runs only what "meson test" picks by ARGS
#   .ci/windows.sh FOLDER installer      checks only the installer and the window
#   .ci/windows.sh FOLDER exchange       checks only that records pass between Linux and Windows
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=build-aux/packages.sh
source "$root/build-aux/packages.sh"
# shellcheck source=.ci/checks.sh
source "$root/.ci/checks.sh"

# has_total STATE COUNT COMMAND...: the library of "exchange" is converted, with that outcome.
has_total() {
    "${@:3}" convert art -o out --preset größe.mipsmith --device cpu --json |
        python3 -c 'import json, sys; sys.exit(json.load(sys.stdin)["totals"][sys.argv[1]] != int(sys.argv[2]))' "$1" "$2" ||
        fail "$2 files were to be $1"
}

# What Linux converted is up to date on Windows, and the reverse.
check_exchange() {
    local linux=$root/build/app/cli/mipsmith-cli
    install_missing "${build_packages[@]}" imagemagick
    configure "$root/build"
    meson compile -C "$root/build" mipsmith-cli >&2
    "${as_root[@]}" rm -rf "$system/exchange"
    "${as_root[@]}" install -d -o "$EUID" "$system/exchange"
    cd "$system/exchange"
    mkdir -p art/Höhle
    for name in rock Höhle/moss; do convert -size 64x64 plasma: -depth 8 "art/$name.png"; done
    printf 'format = bc1\n[Höhle/]\nformat = bc7\n' >größe.mipsmith
    has_total written 2 "$linux"
    cp -r out from-linux
    "$root/build-aux/debian13.sh" "$system" .ci/windows.sh --inside exchange
    has_total unchanged 2 "$linux"
    diff -r -x '.*' out from-linux
    echo "ok - presets and records pass between Linux and Windows"
}

exchange() {
    cd /exchange
    has_total unchanged 2 wine "$build/app/cli/mipsmith-cli.exe"
    rm -r out
    has_total written 2 wine "$build/app/cli/mipsmith-cli.exe"
}

run_tests() {
    clang -shared -fPIC -o /tmp/keep_signals.so tests/windows/keep_signals.c
    LD_PRELOAD=/tmp/keep_signals.so meson test -C "$build" --print-errorlogs --no-suite samples "$@"
}

without_opencl() {
    MIPSMITH_TEST_DEVICE=none WINEDLLOVERRIDES="$WINEDLLOVERRIDES;opencl=" "$@"
}

has_window() {
    window=$(xdotool search --onlyvisible --name "$1" | tail -1) && [[ $window ]]
}

# GTK finds no keyboard layout under Wine, so this takes the mouse to a point of the window.
click() {
    xdotool mousemove "$1" "$2" sleep 0.3 click 1 sleep 1
}

# The screen has the many colours of a picture, and has stopped changing.
is_at_rest() {
    local before
    before=$(import -window root -format '%k %#' info:) && sleep 2 && ((${before% *} > 5000)) &&
        [[ $(import -window root -format '%k %#' info:) == "$before" ]]
}

# Picks an ASTC format from the list and exports it, which has to give what the tool writes.
check_window() {
    local log=/tmp/window.log window program format
    [[ $(x86_64-w64-mingw32ucrt-objdump -p "$place/bin/mipsmith.exe") == *"(Windows GUI)"* ]] || fail "it opens a console"
    # GTK's own ways to draw and to set text fail under Wine.
    GSK_RENDERER=cairo PANGOCAIRO_BACKEND=fc GALLIUM_DRIVER=llvmpipe G_MESSAGES_DEBUG=mipsmith-gl \
        wine "$place/bin/mipsmith.exe" Größe.png &>"$log" &
    program=$!
    await has_window Größe.png
    await is_at_rest
    click 1100 474
    await is_at_rest
    click 1030 77
    await has_window Export
    sleep 3
    click 700 468
    xdotool windowfocus "$window" sleep 1 key End shift+Home
    xdotool type "Z:${PWD//\//\\}\\window.ktx2"
    click 661 494
    await test -e window.ktx2
    import -window root /screenshot.png
    format=$(wine "$place/bin/mipsmith-cli.exe" info window.ktx2 --json | grep -m1 -oE 'astc[0-9]+x[0-9]+') || fail "the format"
    wine "$place/bin/mipsmith-cli.exe" convert Größe.png -f "$format" -o tool.ktx2
    cmp window.ktx2 tool.ktx2
    click 1317 77
    await test ! -e "/proc/$program/exe"
    wait "$program" || fail "the window's exit"
    ! grep -E '^\*\* |: (Adwaita|GLib|mipsmith)-' "$log" || fail "the window complained, or drew without OpenGL"
    echo "ok - the window opens a picture, changes its format and exports it"
}

registered() {
    wine reg query 'HKCU\Software' /s | grep -a -i -c -E 'mipsmith\.texture|Uninstall.Mipsmith'
}

check_installer() (
    local user=~/.wine/drive_c/users/root work
    local place=$user/AppData/Local/Programs/Mipsmith entry=$user/AppData/Roaming/Microsoft/Windows/'Start Menu/Programs/Mipsmith.lnk'
    # From here on, the programs have only the DLLs that come with them.
    unset WINEPATH
    rm -rf "$place"
    wine reg delete 'HKCU\Software\GSettings' /f &>/dev/null || true
    work=$(mktemp -d)
    cd "$work"
    unzip -q "$build"/packed/*.zip
    mv mipsmith-* 'my tools, größer'
    wine 'my tools, größer/bin/mipsmith-cli.exe' convert "$build/data/sample.png" --max-size 256 -o Größe.png
    # The language has to come from Windows, which sets no variable for it.
    ln -sfT C.utf8 /usr/lib/locale/de_DE.utf8
    [[ $(env -C my*/bin LC_ALL=de_DE.UTF-8 wine cmd /c 'set LC_ALL=& set LANG=& mipsmith-cli convert --help') == *Kanäle* ]] ||
        fail "the tool in German"
    echo "ok - the zip's tool runs from anywhere, and speaks German"

    # The second is an upgrade.
    for _ in 1 2; do wine "$build"/packed/*-setup.exe /S; done
    diff -r -x uninstall.exe 'my tools, größer' "$place"
    [[ -s $entry && -s $place/licences/gtk4.txt ]] || fail "the Start entry and the licences"
    wine reg query 'HKCU\Software\Classes\.ktx2\OpenWithProgids' /v Mipsmith.Texture >/dev/null || fail "Open with"
    echo "ok - the installer installs"

    check_window

    echo mine >"$place/bin/notes.txt"
    await eval '! wine tasklist | grep mipsmith'
    wine "$place/uninstall.exe" /S
    await test ! -e "$place/uninstall.exe"
    [[ $(cd "$place" && find . | paste -s) == $'.\t./bin\t./bin/notes.txt' && ! -e $entry && $(registered) == 0 ]] ||
        fail "the uninstaller left something, or took the user's file"
    rm -r "$place" "$work"
    echo "ok - the uninstaller removes all that is ours, and nothing else"
)

if [[ ${1:?usage: windows.sh FOLDER [test ARGS... | installer | exchange]} != --inside ]]; then
    system=$(realpath -m "$1")
    [[ ${2:-} == exchange ]] || "$root/build-aux/debian13.sh" "$system" .ci/windows.sh --inside "${@:2}"
    [[ ${2:-exchange} != exchange ]] || check_exchange
    exit
fi

build=$root/build-windows
install_missing "${windows_packages[@]}" "${wine_test_packages[@]}"
# PoCL's threads and signal handler do not get on with Wine's, whose stack is too small for a whole work-group.
export POCL_DEVICES=basic POCL_SIGFPE_HANDLER=0 POCL_MAX_WORK_GROUP_SIZE=8 POCL_CACHE_DIR=/var/cache/pocl
export GALLIUM_DRIVER=softpipe XDG_RUNTIME_DIR=/tmp MESON_TESTTHREADS=$(($(nproc) + 1))
exec 3< <(exec Xvfb -displayfd 1 -screen 0 1400x900x24 2>/dev/null)
read -r -u 3 display
export DISPLAY=:$display
# shellcheck source=build-aux/windows/wine.sh
source build-aux/windows/wine.sh
start_wine

case ${2:-} in
exchange) exchange ;;
test) run_tests "${@:3}" ;;
installer) check_installer ;;
*)
    build-aux/windows/package.sh
    without_opencl check_installer
    run_tests
    without_opencl run_tests
    ;;
esac
