#!/usr/bin/env bash
# Fails unless every translation is sound and covers the template, with nothing fuzzy.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../po"
for translation in *.po; do
    msgfmt --check --output-file=/dev/null "$translation"
    msgcmp "$translation" mipsmith.pot
done
