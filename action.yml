name: letterstrings
description: Render a scene of letters on threads to a clip or a still
branding:
  icon: film
  color: gray-dark

inputs:
  command:
    description: render, still, or install to put letterstrings on the PATH and draw nothing
    default: render
  scene:
    description: A scene file; without one, the default scene
    default: ''
  output:
    description: The file to write, whose extension chooses the format
    default: ''
  caption:
    description: A caption, drawn exactly as it is written
    default: ''
  template:
    description: A template, such as release
    default: ''
  changelog:
    description: A changelog or a saved git log, for the vars release and item
    default: ''
  storyboard:
    description: A Markdown file whose headings become cards
    default: ''
  range:
    description: A range of commits, such as v1.0..v2.0, whose log stands in for a changelog
    default: ''
  vars:
    description: Vars as NAME=VALUE, one a line, or as a JSON object, whose values may hold any text
    default: ''
  flags:
    description: Further flags, one a line, with no quotes around their values
    default: ''
  archives:
    description: A folder or an address that holds the program's archives; without one, this repository's release
    default: ''

outputs:
  path:
    description: The absolute path of the file, or of the folder of a PNG sequence
    value: ${{ steps.render.outputs.path }}

# No expression stands inside a "run": values reach the shell only through the environment.
runs:
  using: composite
  steps:
    - id: archive
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" fetch'
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        INPUT_ARCHIVES: ${{ inputs.archives }}

    - id: package
      if: steps.archive.outputs.found != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" key'

    - id: restore
      if: steps.archive.outputs.found != 'true'
      uses: actions/cache/restore@v6
      with:
        key: ${{ steps.package.outputs.key }}
        path: ${{ steps.package.outputs.folder }}

    - if: steps.archive.outputs.found != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" build'
      env:
        PACKAGE_FOLDER: ${{ steps.package.outputs.folder }}

    # Saved now, so that a scene that fails does not cost the next run a build.
    - if: steps.archive.outputs.found != 'true' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        key: ${{ steps.package.outputs.key }}
        path: ${{ steps.package.outputs.folder }}

    - if: steps.archive.outputs.found != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" install'
      env:
        PACKAGE_FOLDER: ${{ steps.package.outputs.folder }}

    - id: render
      if: inputs.command != 'install'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" render'
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_SCENE: ${{ inputs.scene }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_CAPTION: ${{ inputs.caption }}
        INPUT_TEMPLATE: ${{ inputs.template }}
        INPUT_CHANGELOG: ${{ inputs.changelog }}
        INPUT_STORYBOARD: ${{ inputs.storyboard }}
        INPUT_RANGE: ${{ inputs.range }}
        INPUT_VARS: ${{ inputs.vars }}
        INPUT_FLAGS: ${{ inputs.flags }}
