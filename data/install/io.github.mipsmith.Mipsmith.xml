<?xml version="1.0" encoding="UTF-8"?>
<!-- The types that the shared MIME database of Debian 12 lacks. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="image/x-pkm">
    <comment>PKM texture</comment>
    <magic>
      <match type="string" offset="0" value="PKM 10"/>
      <match type="string" offset="0" value="PKM 20"/>
    </magic>
    <glob pattern="*.pkm"/>
  </mime-type>
  <mime-type type="image/vnd.radiance">
    <comment>Radiance HDR image</comment>
    <magic>
      <match type="string" offset="0" value="#?RADIANCE"/>
      <match type="string" offset="0" value="#?RGBE"/>
    </magic>
    <glob pattern="*.hdr"/>
  </mime-type>
</mime-info>
