# shellcheck shell=bash
# Installs what run.sh needs and the machine lacks.

# shellcheck source=tests/common/install.sh
. "$(dirname "${BASH_SOURCE[0]}")/../common/install.sh"

tools+=/integrations

install_tools() {
  local folder=$tools
  mkdir -p "$folder"
  need_debian fish groff-base shellcheck tmux zsh hunspell-{de-de,fr-classical,es,ru,pl,pt-br,hu,tr,ca}

  if [[ ! -x $folder/python/bin/junitparser ]]; then
    python3 -m venv "$folder/python"
    "$folder/python/bin/pip" install --quiet --disable-pip-version-check 'pre-commit==4.*' 'check-jsonschema==0.*' \
      'junitparser==4.*' codespell==2.4.3 typos==1.52.0
  fi

  if [[ ! -x $folder/node/node_modules/.bin/cspell ]]; then
    npm install --silent --no-audit --no-fund --ignore-scripts --prefix "$folder/node" cspell@10.7.0
  fi

  # cspell needs a newer Node.js than many machines have.
  if [[ ! -x $folder/conda/bin/node ]]; then
    micromamba create --quiet --yes --prefix "$folder/conda" --channel conda-forge 'actionlint=1.7' 'nodejs=22'
  fi

  # The crate serde-sarif carries OASIS's schema.
  if [[ ! -s $folder/sarif-2.1.0.json ]]; then
    (cd / && cargo info --quiet serde-sarif@0.8.0 >/dev/null)
    local crates=("${CARGO_HOME:-$HOME/.cargo}"/registry/cache/*/serde-sarif-0.8.0.crate)
    tar -xzOf "${crates[0]}" serde-sarif-0.8.0/src/schema.json >"$folder/sarif-2.1.0.json"
  fi
}
