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
    - name: Check spelling
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_SARIF: ${{ inputs.sarif }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/check.sh"
