# Renders a clip for each pull request, and links it from the job's summary.
# Copy to .github/workflows/. Replace OWNER with the account that hosts letterstrings, and TAG with a release.
name: Preview
on: pull_request

permissions:
  contents: read

jobs:
  preview:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7

      - id: clip
        uses: OWNER/letterstrings@TAG
        with:
          output: preview.mp4
          flags: |
            --preset github
            --seed ${{ github.event.pull_request.number }}
            --shape-text #${{ github.event.pull_request.number }}
            --text-file README.md

      - id: upload
        uses: actions/upload-artifact@v7
        with:
          name: preview
          path: ${{ steps.clip.outputs.path }}
          if-no-files-found: error

      - run: echo "[Download the preview]($URL)" >>"$GITHUB_STEP_SUMMARY"
        env:
          URL: ${{ steps.upload.outputs.artifact-url }}
