#!/usr/bin/env bash
# Prints what results.txt holds. Run it in a copy of this folder.
set -euo pipefail

letterstrings trace -q --every 30 scene.toml | sha256sum
letterstrings trace -q --every 30 scene.toml --drag recording.csv | sha256sum
letterstrings render -q scene.toml --sound --format wav -o - | sha256sum
letterstrings batch -q scene.toml --table table.csv --fps 2 --poster 6.5s -o 'out/{who}.gif' --manifest new.json
for poster in out/*.png; do
  ffmpeg -v error -i "$poster" -f rawvideo -pix_fmt rgba - | sha256sum
done
