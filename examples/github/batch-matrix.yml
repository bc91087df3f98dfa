# Splits a batch over four runners, then gathers it into one manifest, sheet and gallery.
# Copy to .github/workflows/. Replace OWNER with the account that hosts letterstrings, and TAG with a release.
name: Batch
on:
  workflow_dispatch:
    inputs:
      seeds:
        description: Seeds and ranges
        default: 1-100

permissions:
  contents: read

jobs:
  # Fills the cache, so that the shards do not each build the program.
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: OWNER/letterstrings@TAG
        with:
          command: install

  shard:
    needs: build
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/letterstrings@TAG
        with:
          command: install
      - run: >-
          letterstrings batch --seeds "$SEEDS" --shard "$SHARD"
          -o 'out/{seed}.mp4' --manifest 'out/shard-{shard}.json'
        env:
          SEEDS: ${{ inputs.seeds }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: out
          retention-days: 1

  gather:
    needs: shard
    runs-on: ubuntu-24.04
    steps:
      - uses: OWNER/letterstrings@TAG
        with:
          command: install
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: out
          merge-multiple: true
      - run: >-
          letterstrings gather out/shard-*.json
          --manifest out/manifest.json --sheet out/sheet.png --gallery out/index.html
      - id: upload
        uses: actions/upload-artifact@v7
        with:
          name: batch
          path: out
      - run: echo "[Download the clips and their gallery]($URL)" >>"$GITHUB_STEP_SUMMARY"
        env:
          URL: ${{ steps.upload.outputs.artifact-url }}
