# Releases each version that you tag, with a clip made from the logo and the changelog.
# Copy to .github/workflows/. Replace OWNER with the account that hosts letterstrings, and TAG with a release.
name: Release clip

on:
  push:
    tags: ['v*']

permissions:
  contents: write

jobs:
  clip:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - id: clip
        uses: OWNER/letterstrings@TAG
        with:
          template: release
          changelog: CHANGELOG.md
          vars: |
            release=${{ github.ref_name }}
            name=${{ github.event.repository.name }}
          flags: |
            --shape-file logo.svg
            --preset square
            --max-size 10MB
          output: release.mp4
      # An immutable release takes files only while it is a draft.
      - run: |
          gh release view "$TAG" || gh release create "$TAG" --draft --verify-tag --generate-notes
          gh release upload "$TAG" "$CLIP" --clobber
          gh release edit "$TAG" --draft=false
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.ref_name }}
          CLIP: ${{ steps.clip.outputs.path }}
