#!/usr/bin/env bash
# Prints what results.txt holds. Run it in a copy of this folder.
set -euo pipefail

letterstrings trace -q --every 30 scene.toml | sha256sum
letterstrings trace -q --every 30 scene.toml --drag recording.csv | sha256sum
letterstrings batch -q scene.toml --table table.csv --presets square,youtube --fps 2 --poster 1.5s \
  -o 'out/{name}-{preset}.gif' --no-loop --manifest new.json
letterstrings still -q scene.toml --at 5.5s -o out/late.png
for poster in out/*.png; do
  ffmpeg -v error -i "$poster" -f rawvideo -pix_fmt rgba - | sha256sum
done
