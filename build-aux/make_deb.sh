#!/usr/bin/env bash
# Builds a configured build folder, whose prefix is /usr, and packs it as a .deb there.
set -euo pipefail
umask 022

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "${1:?usage: make_deb.sh BUILD_FOLDER}"
version=$(meson introspect --projectinfo . | python3 -c 'import json, sys; print(json.load(sys.stdin)["version"])')
architecture=$(dpkg --print-architecture)
tree=debian/mipsmith

meson compile >&2
rm -rf debian
meson install --no-rebuild --quiet --strip --destdir "$PWD/$tree" >&2
install -Dm644 "$root/LICENSE" $tree/usr/share/doc/mipsmith/copyright
(cd "$root" && find . docs -maxdepth 1 -name '*.md' -exec install -Dm644 {} "$OLDPWD/$tree/usr/share/doc/mipsmith/{}" \;)
gzip -9n $tree/usr/share/man/man1/*
chmod 644 $tree/usr/lib/*/libmipsmith.so.*.*

mkdir $tree/DEBIAN
echo 'activate-noawait ldconfig' >$tree/DEBIAN/triggers
echo "libmipsmith ${version%%.*} mipsmith (>= $version)" >$tree/DEBIAN/shlibs

# The window loads GL and its icons' SVG reader at run time, where dpkg-shlibdeps cannot see them.
loaded=
[[ ! -e $tree/usr/bin/mipsmith ]] || loaded=', libegl1, libgl1, libgles2, librsvg2-common'
cat >debian/control <<END
Source: mipsmith
Section: graphics
Priority: optional
Maintainer: ${DEBFULLNAME:-The Mipsmith authors} <${DEBEMAIL:-root@localhost}>

Package: mipsmith
Architecture: any
Depends: \${shlibs:Depends}$loaded
Recommends: ocl-icd-libopencl1 | libopencl1
Suggests: opencl-icd
Description: texture inspector and converter
 Shows what compression does to a texture, and encodes BC1 to BC7, ETC, EAC and
 ASTC on the CPU or an OpenCL GPU. Includes the C library and its headers.
END
cat >debian/changelog <<END
mipsmith ($version) unstable; urgency=medium

  * Built from source.

 -- $(sed -n 's/^Maintainer: //p' debian/control)  $(date -R)
END

mapfile -t binaries < <(find $tree/usr/{bin,lib*} -type f ! -name '*.pc')
dpkg-shlibdeps "${binaries[@]}" >&2
dpkg-gencontrol -P$tree
(cd $tree && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build $tree "mipsmith_${version}_$architecture.deb" >&2
echo "$PWD/mipsmith_${version}_$architecture.deb"
