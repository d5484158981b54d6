#!/usr/bin/env bash
# Cross-builds Debian 13's source packages for Windows, into /opt/windows. Each is built again only
# when its version or its options change, so a run that was stopped goes on where it was.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
prefix=/opt/windows
triple=x86_64-w64-mingw32ucrt
export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig:/usr/$triple/lib/pkgconfig

with_meson() {
    env -u PKG_CONFIG_LIBDIR meson setup ../objects --cross-file "$here/cross.ini" --prefix $prefix --libdir lib \
        --wrap-mode nodownload -Dauto_features=disabled -Ddebug=false -Doptimization=2 "$@"
    meson install -C ../objects
}

with_cmake() {
    cmake -B ../objects -G Ninja --install-prefix $prefix -DCMAKE_FIND_ROOT_PATH="$prefix;/usr/$triple" \
        -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY -DCMAKE_SYSTEM_{NAME=Windows,PROCESSOR=AMD64} \
        -DCMAKE_{C_COMPILER=$triple-gcc,CXX_COMPILER=$triple-g++,RC_COMPILER=$triple-windres} \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O2 -DNDEBUG' \
        -DBUILD_SHARED_LIBS=ON -DBUILD_TESTING=OFF "$@"
    ninja -C ../objects install
}

with_autotools() {
    [[ -f configure ]] || autoreconf --install
    ./configure --host $triple --prefix $prefix --disable-static --disable-dependency-tracking CFLAGS=-O2 "$@"
    make -j "$(nproc)" install
}

# library SOURCE-PACKAGE[/FOLDER] BUILD-SYSTEM OPTIONS...
library() {
    local name=${1%%/*} version
    version=$(apt-get source --only-source --print-uris -qq "$name" | grep -o '[^ /]*\.dsc ')
    local recipe="$version$*" stamp=$prefix/built/$name work=/var/tmp/windows-$name
    [[ $(cat "$stamp" 2>/dev/null) != "$recipe" ]] || return 0
    echo "Building $name for Windows; its log is $work.log" >&2
    rm -rf "$work" && mkdir -p "$work" $prefix/{built,licences}
    (
        cd "$work"
        apt-get source --only-source -qq "$name"
        cd ./*/
        cp debian/copyright "$prefix/licences/$name.txt"
        cd ".${1#"$name"}"
        "with_$2" "${@:3}"
    ) &>"$work.log"
    echo "$recipe" >"$stamp"
    rm -rf "$work"
}

sed -n 's/^deb /deb-src /p' /etc/apt/sources.list >/etc/apt/sources.list.d/sources.list
apt-get update -qq

# For the tool
library gettext/gettext-runtime autotools --config-cache --disable-{java,csharp,libasprintf} --with-included-gettext
library libffi autotools --disable-docs --disable-multi-os-directory
library pcre2 cmake -DBUILD_STATIC_LIBS=OFF -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF
library glib2.0 meson -Dtests=false -Dnls=enabled -Dglib_debug=disabled
library json-glib meson -Dtests=false -Dconformance=false -Dnls=enabled
library libpng1.6 cmake -DPNG_{STATIC,TESTS,TOOLS}=OFF
library libjpeg-turbo cmake -DENABLE_STATIC=OFF -DWITH_TURBOJPEG=OFF
library libwebp cmake -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,LIBWEBPMUX,WEBPMUX,EXTRAS}=OFF
library libzstd/build/cmake cmake -DZSTD_{BUILD_PROGRAMS,BUILD_STATIC,LEGACY_SUPPORT}=OFF
library tiff cmake -Dtiff-{tools,tests,contrib,docs}=OFF -Dcxx=OFF
library lcms2 meson
library libexif autotools --disable-docs --disable-nls
MAKEFLAGS='bin_PROGRAMS= dist_man_MANS= AM_LDFLAGS=-no-undefined' library libisal autotools
library khronos-opencl-headers cmake -DCMAKE_INSTALL_DATADIR=lib
library imath cmake
library openexr cmake -DOPENEXR_{BUILD_TOOLS,INSTALL_TOOLS,INSTALL_EXAMPLES}=OFF -DOPENEXR_INSTALL_PKG_CONFIG=ON
library astc-encoder cmake -DASTCENC_{CLI=OFF,SHAREDLIB=ON,VERSION=5,SOVERSION=5} -Dtinyexr_DIR=/usr/lib/x86_64-linux-gnu/cmake/tinyexr

# For the window. Text is drawn with DirectWrite, or with FreeType where that fails, as under Wine.
library expat/expat cmake -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF
library freetype meson
library fontconfig meson
library pixman meson -Dsse2=enabled -Dssse3=enabled
library cairo meson -D{dwrite,fontconfig,freetype,png,zlib,glib}=enabled
library harfbuzz meson -D{glib,freetype,gdi,directwrite}=enabled -D{tests,utilities}=disabled
library fribidi meson -D{docs,bin,tests}=false
library pango1.0 meson -D{cairo,fontconfig,freetype}=enabled -Dbuild-{testsuite,examples}=false
library gdk-pixbuf meson -D{jpeg,tiff,gif}=disabled -Dbuiltin_loaders=png -D{man,tests,installed_tests,gio_sniffing}=false
library graphene meson -D{tests,installed_tests}=false
library libepoxy meson -Dtests=false
library gtk4 meson -D{media-gstreamer,vulkan}=disabled -Dbuild-{demos,testsuite,examples,tests}=false

# libadwaita cannot be built without AppStream, nor that without the four before it.
library libyaml autotools
library libxml2 cmake -DLIBXML2_WITH_{ICONV,LZMA,PYTHON,ZLIB,HTTP,MODULES,PROGRAMS,TESTS,SCHEMAS,SCHEMATRON}=OFF
library libxmlb meson -D{gtkdoc,introspection,tests,cli}=false
library curl cmake -DHTTP_ONLY=ON -DCURL_{ENABLE_SSL,USE_LIBPSL}=OFF -DBUILD_{CURL_EXE,EXAMPLES,LIBCURL_DOCS,MISC_DOCS}=OFF
library appstream meson --cross-file "$here/wine.ini" -D{stemming,systemd,gir,svg-support,zstd-support,apidocs,install-docs}=false
library libadwaita-1 meson -D{vapi,tests,examples}=false
