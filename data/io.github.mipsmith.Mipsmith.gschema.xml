<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="mipsmith">
  <!-- The numbers are AdwColorScheme's. -->
  <enum id="io.github.mipsmith.Mipsmith.Style">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="4"/>
  </enum>
  <schema id="io.github.mipsmith.Mipsmith" path="/io/github/mipsmith/Mipsmith/">
    <key name="style" enum="io.github.mipsmith.Mipsmith.Style">
      <default>'system'</default>
      <summary>Light or dark</summary>
    </key>
    <key name="window-width" type="i">
      <default>1280</default>
      <summary>Window width</summary>
    </key>
    <key name="window-height" type="i">
      <default>800</default>
      <summary>Window height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="sidebar" type="b">
      <default>true</default>
      <summary>Show the side panel</summary>
    </key>
    <key name="timeline" type="b">
      <default>false</default>
      <summary>Show every step’s timing</summary>
    </key>
    <key name="layout" type="s">
      <choices>
        <choice value="side-by-side"/>
        <choice value="wipe"/>
        <choice value="flip"/>
      </choices>
      <default>'side-by-side'</default>
      <summary>How versions are compared</summary>
    </key>
    <key name="heat" type="s">
      <choices>
        <choice value="below"/>
        <choice value="over"/>
        <choice value="alone"/>
        <choice value="hidden"/>
      </choices>
      <default>'below'</default>
      <summary>Where heatmaps are shown</summary>
    </key>
    <key name="backdrop" type="s">
      <choices>
        <choice value="none"/>
        <choice value="checker"/>
        <choice value="dark"/>
        <choice value="sky"/>
      </choices>
      <default>'checker'</default>
      <summary>What lies behind clear texels</summary>
    </key>
    <key name="bilinear" type="b">
      <default>false</default>
      <summary>Filter enlarged texels</summary>
    </key>
    <key name="target-psnr" type="d">
      <range min="20" max="70"/>
      <default>38</default>
      <summary>An earlier release’s bar, which is moved to “bar” when the window opens</summary>
    </key>
    <key name="bar" type="i">
      <range min="-20" max="20"/>
      <default>0</default>
      <summary>Decibels added to the score that each kind of texture should reach</summary>
    </key>
    <key name="sources" type="a{sa{sv}}">
      <default>{}</default>
      <summary>The settings, columns and destinations of the sources used last</summary>
    </key>
    <key name="export-folders" type="a{sv}">
      <default>{}</default>
      <summary>The folder exported to last, for each platform</summary>
    </key>
    <key name="targets" type="as">
      <default>[]</default>
      <summary>The platforms that textures are shipped to</summary>
    </key>
    <key name="solid" type="s">
      <choices>
        <choice value="sphere"/>
        <choice value="cube"/>
        <choice value="floor"/>
      </choices>
      <default>'sphere'</default>
      <summary>What a material is shown on</summary>
    </key>
    <key name="repeats" type="i">
      <range min="1" max="8"/>
      <default>1</default>
      <summary>How often a material repeats across that</summary>
    </key>
    <key name="anisotropy" type="i">
      <range min="1" max="16"/>
      <default>8</default>
      <summary>The most anisotropy that a material is filtered with</summary>
    </key>
    <key name="sun" type="b">
      <default>true</default>
      <summary>Light materials with a sun as well as the sky</summary>
    </key>
    <key name="sky" type="s">
      <default>''</default>
      <summary>The URI of the sky that lights materials; empty for daylight</summary>
    </key>
    <key name="material-slots" type="a(sasu)">
      <default>[]</default>
      <summary>The jobs that files were given in materials</summary>
    </key>
    <key name="pack-layout" type="s">
      <default>'orm'</default>
      <summary>The layout that channels were packed in last</summary>
    </key>
    <key name="container" type="s">
      <default>'dds'</default>
      <summary>The type of file exported last</summary>
    </key>
    <key name="recent-libraries" type="a(aayay)">
      <default>[]</default>
      <summary>The inputs and the output folder of the libraries opened last</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>URIs of the files opened last</summary>
    </key>
  </schema>
</schemalist>
