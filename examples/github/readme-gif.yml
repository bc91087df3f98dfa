# Renders hero.gif again when its scene changes, and commits it if it differs.
# Copy to .github/workflows/. Replace OWNER with the account that hosts letterstrings, and TAG with a release.
name: README GIF
on:
  push:
    branches: [main]
    paths: ['hero/**']
  workflow_dispatch:

permissions:
  contents: write

concurrency: readme-gif

jobs:
  refresh:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7

      - id: gif
        uses: OWNER/letterstrings@TAG
        with:
          scene: hero/scene.toml
          output: hero.gif
          flags: --preset readme

      - name: Commit the GIF if it changed
        run: |
          git add -- "$GIF"
          git diff --cached --quiet && exit
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git commit -m 'Refresh the README GIF'
          git pull --rebase
          git push
        env:
          GIF: ${{ steps.gif.outputs.path }}
