# Builds, proves and attaches the archives and their sources when a version is tagged.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  allowed:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: scripts/check-release "$GITHUB_REF_NAME"

  archive:
    needs: allowed
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    # The pinned pixels are those of Debian 12's libraries. The proof mounts /proc in other roots.
    container:
      image: debian:12
      options: --privileged
    steps:
      # Debian serves only the sources of current packages. Without git, the checkout would not know its commit.
      - run: |
          apt-get update && apt-get upgrade -y && apt-get install -y ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v7
      - run: scripts/deep-check bundle
      - run: scripts/bundle-sources
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: build/letterstrings-*.tar*

  attach:
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      # An immutable release takes files only while it is a draft.
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" ./* --clobber
          gh release edit "$GITHUB_REF_NAME" --draft=false
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  # It makes no archive, and holds up none.
  macos:
    runs-on: macos-26
    continue-on-error: true
    env:
      CPATH: /opt/homebrew/include
    steps:
      - uses: actions/checkout@v7
      # Homebrew has no stb.
      - uses: actions/checkout@v7
        with:
          repository: nothings/stb
          path: stb
      - run: >
          brew install cli11 cmake cmark-gfm cpp-httplib ffmpeg fmt fontconfig freetype gdk-pixbuf harfbuzz highway
          icu4c jpeg-turbo libavif libcsv libdeflate libpng librsvg libtiff libxml2 little-cms2 ninja nlohmann-json
          libimagequant openssl pkgconf tomlplusplus
      # Homebrew's cpp-httplib is only a header, with no file for pkg-config.
      - run: |
          printf 'Name: cpp-httplib\nDescription: -\nVersion: 1\n' >cpp-httplib.pc
          PKG_CONFIG_PATH="$PWD:$(brew --prefix icu4c)/lib/pkgconfig:$(brew --prefix libxml2)/lib/pkgconfig" \
            cmake --preset release -DSTB_INCLUDE_DIR="$PWD/stb"
          cmake --build build
      - run: build/letterstrings render --template sting --shape-file examples/jellyfish.svg -o sting.mp4
