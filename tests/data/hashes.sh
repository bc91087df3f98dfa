#!/usr/bin/env bash
# Prints the hashes of the traces, raw RGBA frames and sound that hashes.txt pins. With --pictures, it prints
# those of picture-hashes.txt instead, whose scenes reach their pixels through the system's decoders.
# Any other arguments are the command to run in place of "letterstrings".
set -euo pipefail
group=plain
if [[ ${1:-} == --pictures ]]; then
  group=pictures
  shift
fi
program=("${@:-letterstrings}")
pinned=$(dirname "${BASH_SOURCE[0]}")/pinned

digest() { echo "$(sha256sum | cut -c1-64) $1"; }
pixels() { ffmpeg -v error -f png_pipe -i - -f rawvideo -pix_fmt rgba - | digest "$1 pixels"; }

# clip NAME FLAGS...: four seconds at an odd rate, so that most frames lie between two ticks.
clip() {
  local name=$1 scene=(--quiet --duration 4 --size 360x450 "${@:2}")
  "${program[@]}" trace --every 20 "${scene[@]}" | digest "$name trace"
  frames "$name" --fps 1.75 "${@:2}"
}

frames() {
  "${program[@]}" render --quiet --duration 4 --size 360x450 \
    --format png -o - "${@:2}" | pixels "$1"
}

still() { "${program[@]}" still --quiet --size 360x450 -o - "${@:2}" | pixels "$1"; }

plain() {
  clip blob --kind strings --size 540x676
  clip rope --kind rope --size 1280x800
  clip cloth --kind cloth --size 400x500 --theme syntax --set physics.substeps=2
  clip clear-word --shape-text Ag --caption Loop --loop --size 541x677 --background transparent --ink red,blue
  clip cords-on-strings --shape heart --theme night --set threads.style=cord
  clip cords-on-cloth --kind cloth --theme blueprint --set threads.style=cord --set cloth.diagonals=true \
    --set cloth.columns=9 --set cloth.rows=8 --set cloth.pins=3
  clip lettered-rope --kind rope --set threads.style=letters --set rope.length=1.25 --theme syntax --size 640x400
  clip lines-of-words --shape-text 'Two\nlines' --theme syntax --seed 5 --set threads.min_length=12
  clip phrases "$pinned/phrases.toml"
  clip left-caption --shape star --caption 'A caption beside the shape' --subtitle 'And a subtitle' --size 800x360
  clip bottom-caption --shape cloud --caption Below --set caption.position=bottom --preset reels --size 360x640
  clip blob-with-anchors --set 'threads.anchors=["20%", [250, 260]]' --theme terminal --view 60,20,380,520
  clip blob-loop --loop --theme poster --seed 3
  clip rope-loop --kind rope --loop --set rope.length=1.2 --size 480x300
  clip cloth-loop --kind cloth --loop --theme riso --set cloth.pins=corners --set cloth.rows=12
  clip vary "$pinned/vary.toml"
  clip saved-drag --shape star --seed 17 --drag "$pinned/saved.drag"
  clip every-command --shape pebble --theme blueprint --drag "$pinned/every-command.drag"
  clip recording --drag "$pinned/../reference/strings-drag.csv" --pose settled --theme night
  frames above-60-fps --shape circle --drag "$pinned/every-command.drag" --fps 144 --frames 300-320
  frames below-60-fps --loop --fps 29.97 --frames 0-20
  still guides --guides --at 1 --drag "$pinned/every-command.drag"
  still static-frame --shape-text Hi --caption 'At rest'

  clip word --shape-text v2.0 --theme sunset --caption 'Out now' --subtitle 'And a subtitle'
  clip wrapped-words --shape-text 'Two words' --preset reels --size 360x640 --theme riso
  clip pushed-heart --shape heart --theme night --set cells.push=30 --drag "$pinned/every-command.drag"
  clip clear-star --shape star --caption Clear --background transparent --set look.pointer=gold
  clip label --shape cloud --label Cloud --preset banner --size 640x200 --theme blueprint
  clip phrases-along --shape circle --set threads.orient=along --set 'threads.colors=["red", "teal"]' \
    --set 'threads.phrases=["one phrase", "and another", "a third"]'
  clip verse --kind cloth --text $'A line,\n  a longer line,\n\nan end.' --set cloth.line_breaks=true \
    --set cloth.columns=fit --set cloth.rows=fit --set cloth.align=center

  local style
  for style in unravel crumble burst morph; do
    clip "$style" --shape heart --then Hi --story "$style" --theme sunset --duration 6
  done
  clip story-loop --shape-text Go --then shape:star --loop --duration 8 --background transparent
  clip every-effect --shape star --drag "$pinned/every-effect.drag" --set physics.unravel=true --duration 8
  clip torn-cloth --kind cloth --drag "$pinned/tear.drag" --set physics.tear=2
  clip directed --shape star --drag "$pinned/directed.drag"

  local words=$pinned/../version-3/words.txt
  clip solid --shape-text v3 --theme night --caption 'Out now'
  clip words --shape heart --words "$words" --spotlight Grace --theme sunset
  clip beside --shape star --beside Hi --between + --background transparent
  clip listed-release "$pinned/../version-3/scene.toml" --duration 12 --scale 1
  clip cards --shape star --theme night --drag "$pinned/cards.drag" --duration 9
  clip letters-fill --shape star --set shape.fill=letters --theme riso
  clip finer-blob --set shape.density=1.4 --set shape.room=1:1 --set shape.wash=0.3 --theme night
  "${program[@]}" render --quiet --sound --shape heart --then Hi --story crumble --format wav -o - | digest "sound"
  local script
  for script in cards directed every-effect; do
    "${program[@]}" render --quiet --sound --shape star --drag "$pinned/$script.drag" --format wav -o - | digest "$script sound"
  done
  frames blurred --shape heart --then Hi --story burst --fps 60 --frames 60-119
  # The tempo is given, so any sound will do for the music.
  local music
  music=$(mktemp --suffix .wav)
  "${program[@]}" render --quiet --sound --duration 1 -o "$music"
  clip snapped --shape star --drag "$pinned/snapped.drag" --audio "$music" --set audio.tempo=107
  rm "$music"
}

pictures() {
  clip image-ink --shape-file "$pinned/jellyfish.svg" --ink image --theme night
  clip svg-with-units --shape-file "$pinned/badge.svg" --ink image
  clip shaded-png --shape-file "$pinned/badge.png" --ink navy --set shape.fill=letters
  clip own-colors --shape-file "$pinned/badge.png" --label Badge
  clip borrowed-colors --shape-file "$pinned/jellyfish.svg" --theme night --then v3.0 --story burst \
    --caption 'Out now' --duration 6
  clip emoji --shape-text 🦊 --text 'fox🚀' --caption 'Hi 🎉' --theme blueprint

  clip solid-logo --shape-file "$pinned/jellyfish.svg" --theme night --then v3.0 --duration 6
  clip storyboard "$pinned/../storyboard-1/launch.md" --duration 24
  clip video --drag "$pinned/video.drag" --backdrop "$pinned/film.webm" --duration 6
  clip backdrop --shape-text Dusk --backdrop "$pinned/badge.png" --badge "$pinned/jellyfish.svg" --caption Tonight
}

"$group"
