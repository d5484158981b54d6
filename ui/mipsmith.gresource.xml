<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/mipsmith/Mipsmith">
    <file alias="icons/scalable/apps/io.github.mipsmith.Mipsmith.svg">icons/io.github.mipsmith.Mipsmith.svg</file>
    <file alias="icons/scalable/actions/mipsmith-material-symbolic.svg">icons/mipsmith-material-symbolic.svg</file>
    <file alias="gtk/help-overlay.ui" preprocess="xml-stripblanks">window/shortcuts.ui</file>
    <file>sample.png</file>
    <file>style.css</file>
    <file>paint/decode.frag</file>
    <file>paint/patch.frag</file>
    <file>paint/prelude.frag</file>
    <file>paint/backdrop.frag</file>
    <file>paint/compare.frag</file>
    <file>paint/inside.frag</file>
    <file>paint/solid.frag</file>
    <file>paint/world.frag</file>
    <file>paint/fill.vert</file>
    <file>paint/solid.vert</file>
    <file>paint/look.h</file>
    <file>paint/shade.h</file>
    <file preprocess="xml-stripblanks">batch/details.ui</file>
    <file preprocess="xml-stripblanks">batch/list.ui</file>
    <file preprocess="xml-stripblanks">batch/memory.ui</file>
    <file preprocess="xml-stripblanks">batch/options.ui</file>
    <file preprocess="xml-stripblanks">batch/page.ui</file>
    <file preprocess="xml-stripblanks">inspect/page.ui</file>
    <file preprocess="xml-stripblanks">material/light_popover.ui</file>
    <file preprocess="xml-stripblanks">material/map_list.ui</file>
    <file preprocess="xml-stripblanks">material/map_row.ui</file>
    <file preprocess="xml-stripblanks">material/page.ui</file>
    <file preprocess="xml-stripblanks">material/showcase.ui</file>
    <file preprocess="xml-stripblanks">pack/dialog.ui</file>
    <file preprocess="xml-stripblanks">pack/feed_row.ui</file>
    <file preprocess="xml-stripblanks">panel/gain.ui</file>
    <file preprocess="xml-stripblanks">panel/layouts.ui</file>
    <file preprocess="xml-stripblanks">sidebar/file_panel.ui</file>
    <file preprocess="xml-stripblanks">sidebar/format_row.ui</file>
    <file preprocess="xml-stripblanks">sidebar/formats_panel.ui</file>
    <file preprocess="xml-stripblanks">sidebar/platform_row.ui</file>
    <file preprocess="xml-stripblanks">sidebar/probe_panel.ui</file>
    <file preprocess="xml-stripblanks">sidebar/recipe_panel.ui</file>
    <file preprocess="xml-stripblanks">stage/column_header.ui</file>
    <file preprocess="xml-stripblanks">stage/legend.ui</file>
    <file preprocess="xml-stripblanks">stage/role_bar.ui</file>
    <file preprocess="xml-stripblanks">stage/stage.ui</file>
    <file preprocess="xml-stripblanks">stage/toolbar.ui</file>
    <file preprocess="xml-stripblanks">timing/status_bar.ui</file>
    <file preprocess="xml-stripblanks">timing/steps.ui</file>
    <file preprocess="xml-stripblanks">window/window.ui</file>
  </gresource>
</gresources>
