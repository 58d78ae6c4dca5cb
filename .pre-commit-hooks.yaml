# Each run learns the whole workspace and uses every core, so one run is quicker than several side by side.
- id: spelt
  name: spelt
  description: Check spelling. Builds spelt with cargo.
  language: rust
  entry: spelt check --hook
  args: [--]
  types: [file]
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  require_serial: true
  minimum_pre_commit_version: 3.2.0

- id: spelt-commit-msg
  name: spelt (commit message)
  description: Check the spelling of the commit message. Builds spelt with cargo.
  language: rust
  entry: spelt check
  stages: [commit-msg]
  minimum_pre_commit_version: 3.2.0

- id: spelt-system
  name: spelt
  description: Check spelling with the spelt on your PATH.
  language: system
  entry: spelt check --hook
  args: [--]
  types: [file]
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  require_serial: true
  minimum_pre_commit_version: 3.2.0

- id: spelt-commit-msg-system
  name: spelt (commit message)
  description: Check the spelling of the commit message with the spelt on your PATH.
  language: system
  entry: spelt check
  stages: [commit-msg]
  minimum_pre_commit_version: 3.2.0
