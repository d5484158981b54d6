#!/usr/bin/env bash
# Tries the archive of "./dev package" on a Debian 13 that has Mesa and nothing else. FOLDER keeps that system
# for the next run, and gets screenshot.png.
#
#   .ci/archive.sh FOLDER [ARCHIVE]
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=build-aux/packages.sh
source "$root/build-aux/packages.sh"
# shellcheck source=.ci/checks.sh
source "$root/.ci/checks.sh"
((EUID == 0)) || exec sudo "$0" "$@"
folder=$(realpath -m "${1:?usage: archive.sh FOLDER [ARCHIVE]}")
system=$folder/system
place='/opt/my tools: größe'

# Binding every symbol at once shows a library that is too old for its user, the driver included.
inside() {
    # shellcheck disable=SC2016
    unshare --mount bash -ec '
        for mounted in dev proc sys; do mount --rbind "/$mounted" "$0/$mounted"; done
        exec chroot --userspec=1000:1000 "$0" env -i -C /home/artist HOME=/home/artist PATH=/usr/bin LD_BIND_NOW=1 "$@"
    ' "$system" "$@"
}

unpack() {
    rm -rf "${system:?}$place" "$system/home/artist"
    mkdir -p "$system$place"
    tar -C "$system$place" --strip-components=1 -xf "$1"
    install -d -o 1000 -g 1000 "$system/home/artist"
    convert -seed 1 -size 256x256 plasma: -depth 8 "$system/home/artist/rock.png"
    ln -sf "$place/mipsmith" "$place/mipsmith-cli" "$system/usr/bin"
    # As far as messages go, this makes German a language of the system.
    ln -sfT C.utf8 "$system/usr/lib/locale/de_DE.utf8"
}

check_tool() {
    inside mipsmith-cli convert rock.png -f bc7 -o tool.dds >/dev/null
    inside mipsmith-cli compare rock.png tool.dds --json |
        python3 -c 'import json, sys; sys.exit(json.load(sys.stdin)["psnr_db"] < 30)' || fail "the tool's picture"
    [[ $(inside LANG=de_DE.UTF-8 mipsmith-cli convert --help) == *Kanäle* ]] || fail "the tool in German"
    echo "ok - the tool converts, and speaks German"
}

check_window() {
    local log=$folder/window.log window maps
    inside DISPLAY="$DISPLAY" LANG=de_DE.UTF-8 GTK_A11Y=none G_MESSAGES_DEBUG=mipsmith-gl mipsmith rock.png &>"$log" &
    await xdotool search --onlyvisible --name rock.png
    window=$(xdotool search --onlyvisible --name rock.png | tail -1)
    program=$(xdotool getwindowpid "$window")
    xdotool windowmove "$window" 0 0 windowsize "$window" 1280 720 windowfocus --sync "$window"
    await copies_command
    sleep 5
    import -window root "$folder/screenshot.png"
    maps=$(<"/proc/$program/maps")
    for used in /libgallium "$place"/lib/libpixbufloader "$place"/share/locale/de/LC_MESSAGES/mipsmith.mo; do
        [[ $maps == *"$used"* ]] || fail "the window did not load $used"
    done
    xdotool key ctrl+q
    wait $! || fail "the window's exit"
    program=
    ! grep -E 'WARNING|CRITICAL|mipsmith-gl|[Ee]rror' "$log" || fail "the window complained, or drew without OpenGL"
    [[ -s $system/home/artist/.config/glib-2.0/settings/keyfile ]] || fail "the window saved no settings"
    echo "ok - the window draws with the system's OpenGL, and has its icons and translations"
}

# It has a command to give once it has encoded something.
copies_command() {
    xdotool key ctrl+shift+c && [[ $(timeout 5 xclip -o -selection clipboard) == *convert* ]]
}

install_missing mmdebstrap xvfb xdotool xclip imagemagick
archive=${2:-$("$root/dev" package | tail -1)}
if [[ ! -d $system ]]; then
    rm -rf "$system.new" && mkdir -p "$folder"
    mmdebstrap --quiet --variant=essential --include=libgl1,libegl1,libgl1-mesa-dri trixie "$system.new"
    mv "$system.new" "$system"
fi
unpack "$archive"
check_tool

program=
exec 3< <(exec Xvfb -displayfd 1 -screen 0 1280x720x24 2>/dev/null)
server=$!
trap 'kill $server $program' EXIT
read -r -u 3 display
export DISPLAY=:$display
check_window
