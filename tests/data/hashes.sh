#!/usr/bin/env bash
# Prints the hashes of a trace and of some raw RGBA frames for a scene of each kind, which
# hashes.txt pins. Any arguments are the command to run in place of "letterstrings".
set -euo pipefail
program=("${@:-letterstrings}")

while read -ra scene; do
  echo "${scene[*]}"
  "${program[@]}" trace --every 20 --duration 4 "${scene[@]}" | sha256sum
  "${program[@]}" render --quiet --duration 4 --fps 1.75 --format png -o - "${scene[@]}" |
    ffmpeg -v error -f png_pipe -i - -f rawvideo -pix_fmt rgba - | sha256sum
done <<'SCENES'
--kind strings --size 540x676
--kind rope --size 1280x800
--kind cloth --size 400x500 --theme syntax --set physics.substeps=2
--shape-text Ag --caption Loop --loop --size 541x677 --background transparent --ink red,blue
SCENES
