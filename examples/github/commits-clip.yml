# Makes a clip from the commits of each pull request, and of each tag since the tag before it.
# Copy to .github/workflows/. Replace OWNER with the account that hosts letterstrings, and TAG with a release.
name: Clip from commits

on:
  pull_request:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  clip:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      # Commit messages go from git to the program through a pipe, so no shell or expression sees them.
      - id: commits
        run: |
          if [[ -n $PULL ]]; then
            printf 'range=%s\nrelease=#%s\n' "$BASE..$HEAD" "$PULL"
          else
            before=$(git describe --tags --abbrev=0 HEAD^ 2>/dev/null || true)
            printf 'range=%sHEAD\nrelease=%s\n' "${before:+$before..}" "$GITHUB_REF_NAME"
          fi >>"$GITHUB_OUTPUT"
        env:
          PULL: ${{ github.event.pull_request.number }}
          BASE: ${{ github.event.pull_request.base.sha }}
          HEAD: ${{ github.event.pull_request.head.sha }}
      - id: clip
        uses: OWNER/letterstrings@TAG
        with:
          template: release
          range: ${{ steps.commits.outputs.range }}
          vars: |
            { "release": ${{ toJSON(steps.commits.outputs.release) }}, "name": ${{ toJSON(github.event.repository.name) }} }
          flags: |
            --shape-file logo.svg
            --preset github
          output: clip.mp4
      - uses: actions/upload-artifact@v7
        with:
          name: clip
          path: ${{ steps.clip.outputs.path }}
