#!/bin/bash
# Draws every kind of file that the targets threejs and gltf write with three.js itself, and compares it with our
# decode. Basis Universal also goes through the transcoder that three.js ships.
#
#   tests/checkers/threejs/run.sh BUILD
#
# Needs npm, Node.js 20 and chromium.
set -euo pipefail

build=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

npm install --prefix "$work" --no-save --no-audit --no-fund --ignore-scripts --silent three@0.188.0
node "$(dirname "${BASH_SOURCE[0]}")/main.mjs" "$build/app/cli/mipsmith-cli" "$work"
