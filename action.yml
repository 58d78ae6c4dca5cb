name: spelt
description: Check the spelling of prose and source code, and annotate the findings
branding:
  icon: check
  color: green

inputs:
  paths:
    description: Files and folders to check, one a line
    default: .
  since:
    description: Report only lines changed since this revision, which the checkout must hold
    default: ""
  sarif:
    description: Also write the findings to this file as SARIF
    default: ""
  deep:
    description: Set to true to check with the pretrained model too, which is then downloaded once and cached
    default: "false"

runs:
  using: composite
  steps:
    - name: Install spelt
      shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/install.sh"
    - name: Locate the pretrained model
      id: model
      if: inputs.deep == 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/action/model.sh"
    - name: Restore the pretrained model
      id: cache
      if: inputs.deep == 'true'
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.model.outputs.folder }}
        key: ${{ steps.model.outputs.key }}
    - name: Install the pretrained model
      if: inputs.deep == 'true'
      shell: bash
      run: spelt install-model
    # Saved at once, since a job that ends with findings would save nothing.
    - name: Save the pretrained model
      if: inputs.deep == 'true' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.model.outputs.folder }}
        key: ${{ steps.model.outputs.key }}
    - name: Check spelling
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_DEEP: ${{ inputs.deep }}
        INPUT_SARIF: ${{ inputs.sarif }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/check.sh"
