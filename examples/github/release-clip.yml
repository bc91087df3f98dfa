# Attaches a clip to each release, made from the logo and the changelog.
name: Release clip

on:
  release:
    types: [published]

permissions:
  contents: write

jobs:
  clip:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - id: clip
        uses: OWNER/letterstrings@main
        with:
          template: release
          changelog: CHANGELOG.md
          vars: |
            release=${{ github.event.release.tag_name }}
            name=${{ github.event.repository.name }}
          flags: |
            --shape-file logo.svg
            --preset square
            --max-size 10MB
          output: release.mp4
      - run: gh release upload "$TAG" "$CLIP" --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
          CLIP: ${{ steps.clip.outputs.path }}
