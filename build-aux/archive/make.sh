#!/usr/bin/env bash
# Builds a configured build folder, whose prefix is /usr, and packs the window and the tool there, with the
# libraries and data that they need, as an archive that runs from anywhere.
set -euo pipefail
umask 022

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cd "${1:?usage: make.sh BUILD_FOLDER}"
version=$(meson introspect --projectinfo . | python3 -c 'import json, sys; print(json.load(sys.stdin)["version"])')
name=mipsmith-$version-linux-$(uname -m)
tree=archive/$name

# These stay the system's. A process has one library of each name, and a graphics driver that is newer than
# the archive would not load with our older copy: the C and C++ runtimes, and what Mesa itself links.
system_libraries='^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|stdc\+\+|gcc_s|z|zstd|lzma|expat|drm|gbm|GL.*|EGL'
system_libraries+='|X11|X11-xcb|Xext|xcb|xcb-shm|wayland-client))\.so'

# Copies a packaged file, and notes it for the licences.
borrowed=()
borrow() {
    install -Dm644 "$1" "$tree/$2"
    borrowed+=("$(realpath "$1")")
}

# Brings in what an ELF file needs, and what that needs.
borrow_libraries() {
    local needed
    for needed in $(patchelf --print-needed "$1"); do
        [[ $needed =~ $system_libraries || -e $tree/lib/$needed ]] && continue
        borrow "$(ldd "$1" | awk -v name="$needed" '$1 == name {print $3}')" "lib/$needed"
        borrow_libraries "${borrowed[-1]}"
    done
}

add_programs() {
    local loader query
    loader=$(echo "$(pkg-config --variable=gdk_pixbuf_moduledir gdk-pixbuf-2.0)"/libpixbufloader?svg.so)
    query=$(pkg-config --variable=gdk_pixbuf_query_loaders gdk-pixbuf-2.0)
    install -Dt "$tree/libexec" archive/usr/bin/* "$root/build-aux/archive/launch"
    install "$root/build-aux/archive/mipsmith" "$tree"
    ln -s libexec/mipsmith-cli "$tree"
    borrow "$loader" "lib/${loader##*/}"
    # Named without a folder, the loader is found as any library is.
    "$query" "$loader" | sed "/^#/d; s|${loader%/*}/||" >"$tree/lib/loaders.cache"
    for file in archive/usr/bin/* "$loader"; do borrow_libraries "$file"; done
    # shellcheck disable=SC2016
    patchelf --set-rpath '$ORIGIN/../lib' "$tree"/libexec/mipsmith* "$tree"/lib/*.so*
}

add_data() {
    local share=$tree/share
    mkdir "$share"
    cp -r archive/usr/share/{glib-2.0,icons,locale,man,mime} "$share"
    for file in /usr/share/glib-2.0/schemas/org.gtk.gtk4.Settings.*.xml /usr/share/icons/{Adwaita,hicolor}/index.theme \
        /usr/share/mime/packages/freedesktop.org.xml; do
        borrow "$file" "${file#/usr/}"
    done
    tar -C /usr --exclude=cursors --exclude='*.cache' --exclude='*.symbolic.png' -c share/icons/Adwaita | tar -C "$tree" -x
    for file in /usr/share/fonts/truetype/dejavu/DejaVuSans{,-Bold,Mono}.ttf; do borrow "$file" "share/fonts/${file##*/}"; done
    cp "$root/build-aux/archive/fonts.conf" "$share/fonts"
    glib-compile-schemas "$share/glib-2.0/schemas"
    # GTK knows an SVG icon by its MIME type.
    PKGSYSTEM_ENABLE_FSYNC=0 XDG_DATA_DIRS=$share update-mime-database "$share/mime"
    find "$share/mime" -mindepth 1 -maxdepth 1 ! -name mime.cache -exec rm -r {} +
}

add_documents() {
    local packages
    cp -r "$root"/{README.md,CHANGELOG.md,LICENSE,docs} "$tree"
    # dpkg knows some files by /lib and some by /usr/lib.
    mapfile -t packages < <(dpkg-query -S "${borrowed[@]/#\/usr/*}" | cut -d' ' -f1 | sed 's/:$//' | sort -u)
    for package in "${packages[@]}"; do
        install -Dm644 "/usr/share/doc/${package%:*}/copyright" "$tree/licences/${package%:*}.txt"
    done
    cp -rL /usr/share/common-licenses "$tree/licences"
    {
        # shellcheck disable=SC1091
        echo "The libraries, icons and fonts come from these packages of $(. /etc/os-release && echo "$PRETTY_NAME")."
        printf 'Only the libraries'\'' search path was changed. "apt-get source" fetches the sources by the second column.\n\n'
        dpkg-query -W -f '${Package;-32} ${source:Package}=${source:Version}\n' "${packages[@]}"
    } >"$tree/licences/README"
}

meson compile >&2
rm -rf archive
meson install --no-rebuild --quiet --strip --destdir "$PWD/archive" >&2
add_programs
add_data
add_documents
tar -C archive --owner=0 --group=0 --sort=name -I 'xz -3 -T0' -cf "$name.tar.xz" "$name"
echo "$PWD/$name.tar.xz"
