#!/usr/bin/env bash
# On Debian 13, cross-builds Mipsmith into build-windows, and packs it as a zip and an installer in build-windows/packed.
set -euo pipefail
umask 022

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=build-aux/packages.sh
source "$root/build-aux/packages.sh"
here=$root/build-aux/windows
libraries=/opt/windows
triple=x86_64-w64-mingw32ucrt

# Brings in the DLLs that a program needs, and what they need. The others are Windows' own.
add_libraries() {
    local needed folder
    for needed in $($triple-objdump -p "$1" | sed -n 's/^\tDLL Name: //p'); do
        for folder in "${dll_folders[@]}"; do
            [[ -e $folder/$needed && ! -e bin/$needed ]] || continue
            $triple-strip -o "bin/$needed" "$folder/$needed"
            add_libraries "bin/$needed"
        done
    done
}

add_programs() {
    # GIO starts other programs through it.
    cp $libraries/bin/gspawn-win64-helper.exe bin
    for program in bin/*; do add_libraries "$program"; done
    rm -r lib/pkgconfig
}

# There is no SVG loader, which would need Rust, so each icon becomes the PNG files that GTK can colour.
add_icons() {
    local drawn=../icons adwaita=/usr/lib/x86_64-linux-gnu/libadwaita-1.so.0 theme=share/icons/hicolor
    mkdir $drawn
    for icon in $(grep -rohE '[a-z0-9-]+-symbolic' "$root/ui" | sort -u); do
        find "$root/data/icons" /usr/share/icons/Adwaita -name "$icon.svg" -exec cp {} $drawn \;
        [[ -e $drawn/$icon.svg ]] || { echo "There is no icon $icon." >&2 && exit 1; }
    done
    for icon in $(gresource list $adwaita | grep '/icons/.*-symbolic\.svg$'); do
        gresource extract $adwaita "$icon" >"$drawn/${icon##*/}"
    done
    for side in 16 32 128; do
        mkdir -p $theme/${side}x$side/{actions,apps}
        for icon in "$drawn"/*; do
            gtk4-encode-symbolic-svg -o $theme/${side}x$side/actions "$icon" ${side}x$side 2>/dev/null
        done
        for icon in "$theme"/scalable/apps/*; do
            rsvg-convert -w $side -h $side -o "$theme/${side}x$side/apps/$(basename "$icon" .svg).png" "$icon"
        done
    done
    rm -r $theme/scalable
    cp /usr/$theme/index.theme $theme
}

add_data() {
    cp $libraries/share/glib-2.0/schemas/org.gtk.gtk4.Settings.*.xml share/glib-2.0/schemas
    glib-compile-schemas share/glib-2.0/schemas
    # The toolkit's own words, in each language that Mipsmith has.
    for language in share/locale/*; do
        cp $libraries/"$language"/LC_MESSAGES/{glib20,gtk40,libadwaita}.mo "$language/LC_MESSAGES"
    done
}

add_documents() {
    cp -r "$root"/{README.md,CHANGELOG.md,LICENSE,docs} $libraries/licences .
    cp -rL /usr/share/common-licenses licences
    local packaged=(adwaita-icon-theme hicolor-icon-theme libz-mingw-w64 mingw-w64-common gcc-mingw-w64-base)
    for package in "${packaged[@]}"; do cp "/usr/share/doc/$package/copyright" "licences/$package.txt"; done
    {
        printf 'The libraries and icons are built from these source packages of Debian 13, with no change.\n\n'
        sed 's/\.dsc .*//' $libraries/built/*
        dpkg-query -W -f '${source:Package}_${source:Version}\n' "${packaged[@]}"
    } >licences/README.txt
}

# The uninstaller removes what was installed and nothing else, since the folder may hold the user's files too.
list_removals() {
    find . -mindepth 1 -depth -type d -printf 'RMDir "$INSTDIR/%P"\n' -o -printf 'Delete "$INSTDIR/%P"\n' | sed 's|/|\\|g'
}

install_missing "${windows_packages[@]}"
# shellcheck source=build-aux/windows/wine.sh
source "$here/wine.sh"
start_wine
"$here/libraries.sh"
cd "$root"
[[ -f build-windows/build.ninja ]] ||
    meson setup build-windows --cross-file={"$here/cross.ini","$here/wine.ini"} --prefix / -Dtests=true -Dwerror=true >&2
cd build-windows
version=$(meson introspect --projectinfo . | python3 -c 'import json, sys; print(json.load(sys.stdin)["version"])')
name=mipsmith-$version-windows-x86_64
meson compile mipsmith mipsmith-cli libmipsmith mipsmith-gmo >&2

rm -rf packed
meson install --no-rebuild --quiet --strip --destdir "$PWD/packed/$name" >&2
cd "packed/$name"
add_programs
add_icons
add_data
add_documents
list_removals >../removals.nsh
cd ..
zip -qr "$name.zip" "$name"
makensis -V2 -WX -NOCD -INPUTCHARSET UTF8 -D{NAME="$name",VERSION="$version"} "$here/installer.nsi" >&2
