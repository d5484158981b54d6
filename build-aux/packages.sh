# What each kind of work needs on Debian and Ubuntu, and how a build folder is set up.
# Sourced by ./dev and .ci/run, with $root set.

build_packages=(
    clang g++ meson ninja-build pkg-config python3 gettext libxml2-utils
    desktop-file-utils gtk-update-icon-cache shared-mime-info
    libglib2.0-dev libjson-glib-dev opencl-c-headers ocl-icd-libopencl1
    libpng-dev libjpeg-dev libexif-dev libisal-dev libtiff-dev libwebp-dev libopenexr-dev liblcms2-dev
    libzstd-dev libastcenc-dev
    libgtk-4-dev libadwaita-1-dev libepoxy-dev libegl-dev libgl1-mesa-dri adwaita-icon-theme librsvg2-common
)
test_packages=(
    pocl-opencl-icd libegl-mesa0 etc1tool astcenc python3-pil imagemagick
    xvfb xdotool xclip fonts-cantarell appstream locales groff-base zsh fish
)
# One version, since each formats a little differently. Debian 13 does not have it.
lint_packages=(clang-format-14 clang-tidy-14 libstb-dev)
ci_packages=(lld libclang-rt-dev oclgrind debootstrap rsync chromium)
bench_packages=(python3-pil libstb-dev libsquish-dev libnvtt-bin etc1tool astcenc)
package_packages=(dpkg-dev patchelf xz-utils fonts-dejavu-core)
# These two are for Debian 13. Wine runs what a build makes for its own use. libtinyexr-dev is only looked for.
windows_packages=(
    clang lld g++-mingw-w64-ucrt64 mingw-w64-tools libz-mingw-w64-dev libtinyexr-dev
    meson ninja-build cmake make autoconf automake autopoint libtool libltdl-dev pkgconf dpkg-dev nasm yasm gperf sassc
    appstream libappstream-dev gettext itstool xsltproc docbook-xsl libxml2-utils python3-packaging libglib2.0-dev-bin libgio-2.0-dev-bin libglib2.0-bin
    wine wine64 nsis zip icoutils librsvg2-bin librsvg2-common libgtk-4-bin libadwaita-1-0 adwaita-icon-theme
)
wine_test_packages=(pocl-opencl-icd libgl1 libgl1-mesa-dri xvfb xauth xdotool imagemagick unzip fonts-dejavu-core)

# Where the systems and libraries for other platforms are kept.
ports=${MIPSMITH_PORTS:-$HOME/.cache/mipsmith-ports}

as_root=()
((EUID == 0)) || as_root=(sudo)

install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. Install your system's equivalents of these packages:" >&2
        echo "  $*" >&2
        return
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Clang compiles the kernels in any case, and the sanitized builds need it for the rest too.
configure() {
    local folder=$1
    shift
    [[ -f $folder/build.ninja ]] || CC=${CC:-clang} CXX=${CXX:-clang++} meson setup "$folder" "$root" -Dtests=true "$@" >&2
}
