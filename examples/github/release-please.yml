# Runs release-please, and attaches a clip to each release that it makes. The two share a workflow
# because a tag or a release made with the default token starts no other.
# Copy to .github/workflows/. Replace OWNER with the account that hosts letterstrings, and TAG with a release.
#
# An immutable release takes files only while it is a draft, so put these in release-please-config.json:
#   "draft": true, "force-tag-creation": true
name: Release

on:
  push:
    branches: [main]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      issues: write
      pull-requests: write
    outputs:
      tag: ${{ steps.release.outputs.tag_name }}
    steps:
      - id: release
        uses: googleapis/release-please-action@v5

  # A job of its own, so that it can be run again after a failure.
  clip:
    needs: release
    if: needs.release.outputs.tag
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ needs.release.outputs.tag }}
      - id: clip
        uses: OWNER/letterstrings@TAG
        with:
          template: release
          changelog: CHANGELOG.md
          vars: name=${{ github.event.repository.name }}
          flags: |
            --shape-file logo.svg
            --preset square
            --max-size 10MB
          output: release.mp4
      - run: |
          gh release upload "$TAG" "$CLIP" --clobber
          gh release edit "$TAG" --draft=false
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ needs.release.outputs.tag }}
          CLIP: ${{ steps.clip.outputs.path }}
