#!/usr/bin/env bash
# Prints what po/POTFILES.in has to hold: every file with text to translate.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
{
    grep -rlE '(^|[^A-Za-z0-9_])(N?C?_|Q_|(g_)?d?ngettext)\(|translatable="yes"' \
        --include='*.[ch]' --include='*.cpp' --include='*.ui' app core ui
    find data -name '*.desktop.in' -o -name '*.metainfo.xml.in' -o -name '*.gschema.xml'
} | LC_ALL=C sort
