#!/usr/bin/env bash
# Tries spelt with the outside tools that it claims to work with: run.sh [CHECK...]
#
# SPELT names the binary (default target/release/spelt). Missing tools are installed: Debian packages with apt-get,
# the rest into the user's cache folder, or SPELT_TOOLS_CACHE.
set -euo pipefail

repository=$(cd "$(dirname "$0")/../.." && pwd)
spelt=$(realpath "${SPELT:-$repository/target/release/spelt}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# shellcheck source=tests/common/expect.sh
source "$repository/tests/common/expect.sh"
# shellcheck source=tests/integrations/tools.sh
source "$repository/tests/integrations/tools.sh"
# shellcheck source=tests/integrations/adoption.sh
source "$repository/tests/integrations/adoption.sh"
# shellcheck source=tests/integrations/peers.sh
source "$repository/tests/integrations/peers.sh"

check_sarif() {
  printf '%s\nIt is on the\nthe table, zorblat.\n' "$typo" >"a [b] {c} é#.md"
  echo "$fixed" | tee how-to-recieve-mail.md >clean.md
  spelt check --quiet --format sarif --unknown . missing.md >../findings.sarif 2>/dev/null || true
  spelt check --quiet --format sarif clean.md >../clean.sarif
  has "$(<../findings.sarif)" repeated-word
  # One of the schema's own patterns is not valid in JavaScript's Unicode mode.
  exits 0 check-jsonschema --schemafile "$tools/sarif-2.1.0.json" --regex-variant python --default-filetype json ../*.sarif
}

check_ci_reports() {
  printf '%s\n' "$typo" "$typo" >'a <b> & "c".md'
  spelt check --quiet --format junit . missing.md >../findings.xml 2>/dev/null || true
  exits 1 junitparser verify ../findings.xml
  exits 0 junitparser merge ../findings.xml -
  has "$output" 'tests="3" failures="2" errors="1"'
  spelt check --quiet --format gitlab >../findings.json || true
  exits 0 python -c 'import json; print(len({issue["fingerprint"] for issue in json.load(open("../findings.json"))}))'
  has "$output" 2
  echo "$fixed" >clean.md
  spelt check --quiet --format junit clean.md >../clean.xml
  exits 0 junitparser verify ../clean.xml
}

check_schema() {
  local schema="$repository/spelt.schema.json"
  # The first example in the manual has every key.
  awk '/^```toml/ { inside = 1; next } inside && /^```/ { exit } inside' "$repository/docs/settings.md" >spelt.toml
  exits 0 check-jsonschema --schemafile "$schema" spelt.toml
  mkdir docs && touch docs/glossary.txt shared.toml
  exits 0 spelt config
  echo 'sensitivity = "loud"' >spelt.toml
  exits 1 check-jsonschema --schemafile "$schema" spelt.toml
}

check_pre_commit() {
  exits 0 pre-commit validate-manifest "$repository/.pre-commit-hooks.yaml"
  new_repository ../hooks
  cp "$repository/.pre-commit-hooks.yaml" ../hooks
  git -C ../hooks add . && git -C ../hooks commit --quiet --message Hooks
  new_repository .
  cat >.pre-commit-config.yaml <<END
default_install_hook_types: [pre-commit, commit-msg]
repos:
  - repo: $(realpath ../hooks)
    rev: $(git -C ../hooks rev-parse HEAD)
    hooks: [{ id: spelt-system }, { id: spelt-commit-msg-system }]
END
  echo 'exclude = ["old.md", ".*"]' >spelt.toml
  echo "$typo" | tee old.md >./-a.md
  exits 0 pre-commit install
  git add .
  exits 1 git commit --message "Add a note"
  has "$output" "-a.md:1:9"
  echo "$fixed" >./-a.md && git add .
  exits 1 git commit --message "$typo"
  has "$output" "COMMIT_EDITMSG:1:9"
  exits 0 git commit --message "$fixed"

  # An old finding blocks no commit, but a run over all files still has it.
  echo "$typo" >>./-a.md
  exits 0 git commit --all --no-verify --message "$fixed"
  echo "Nothing is wrong here." >>./-a.md
  exits 0 git commit --all --message "$fixed"
  exits 0 pre-commit run --from-ref HEAD~1 --to-ref HEAD
  exits 1 pre-commit run --all-files
  has "$output" "-a.md:2:9"
}

check_action() {
  new_repository .
  echo "$typo" >"old notes.md"
  git add . && git commit --quiet --message Start
  echo "$typo" >new.md
  local action="$repository/.github/action"
  exits 1 env INPUT_PATHS=$'old notes.md\nnew.md\n' INPUT_SINCE=HEAD INPUT_SARIF=out.sarif bash "$action/check.sh"
  has "$output" "::warning file=new.md,line=1,col=9"
  [[ $output != *"old notes"* ]] || fail "an old line was reported"
  has "$(<out.sarif)" '"uri":"new.md"'

  exits 0 env RUNNER_OS=Linux XDG_DATA_HOME=/data GITHUB_OUTPUT="$PWD/outputs" bash "$action/model.sh"
  has "$(<outputs)" $'folder=/data/spelt/models\nkey=spelt-model-Linux-spelt-'
}

check_lint() {
  cd "$repository"
  exits 0 actionlint .github/workflows/*.yml
  exits 0 check-jsonschema --builtin-schema vendor.github-actions action.yml
  exits 0 shellcheck --external-sources .github/action/*.sh packaging/*.sh tests/{common,integrations,platforms}/*.sh
}

# A dictionary, a sentence with one slip, the slip, and a fix that must be offered.
dictionary_finds() {
  echo "language = \"$1\"" >spelt.toml
  echo "$2" >a.txt
  exits 1 spelt check --quiet --format json a.txt
  [[ $(wc -l <<<"$output") == 1 ]] || fail "$1: expected one finding: $output"
  has "$output" "\"word\":\"$3\""
  has "${output#*suggestions}" "\"$4\""
}

check_hunspell() {
  dictionary_finds de "Die Straßenbahn fährt heute leider nicht zum Hauptbahnof." Hauptbahnof Hauptbahnhof
  dictionary_finds fr "L’été dernier, nous avons visité la bibliotèque de la ville." bibliotèque bibliothèque
  dictionary_finds es "Mañana vamos a visitar la bibloteca de la ciudad." bibloteca biblioteca
  dictionary_finds ru-RU "Завтра мы пойдём в городскую библеотеку." библеотеку библиотеку
  dictionary_finds tr "Yarın kütüphaneye gidecegiz ve kitap okuyacağız." gidecegiz gideceğiz
  dictionary_finds ca "La col·leció de l'escola és molt bona." col·leció col·lecció
  # In ISO 8859-2, with a byte order mark, and with invalid bytes.
  dictionary_finds pl_PL "Jutro pójdziemy do miejskiej bibloteki po książkę." bibloteki biblioteki
  dictionary_finds pt_BR "Amanhã nós vamos visitar a bibloteca da cidade." bibloteca biblioteca
  dictionary_finds /usr/share/hunspell/hu_HU.dic "Holnap elmegyünk a városi könyvtárbba." könyvtárbba könyvtárba
}

check_shells() {
  spelt completions bash >spelt.bash
  # shellcheck disable=SC2016
  exits 0 bash -c 'source spelt.bash; COMP_WORDS=(spelt check --int) COMP_CWORD=2; _spelt spelt --int check; echo "$COMPREPLY"'
  has "$output" --interactive
  spelt completions fish >spelt.fish
  exits 0 fish --no-config -c 'source spelt.fish; complete --do-complete "spelt check --format sa"'
  has "$output" sarif
  spelt completions zsh >_spelt
  exits 0 zsh -n _spelt
  spelt man >spelt.1
  exits 0 groff -man -ww -z spelt.1
  [[ -z $output ]] || fail "groff warns: $output"
  has "$(groff -man -Tascii -P-cbou spelt.1)" "--since"
}

check_terminal() {
  terminal() { tmux -S "$scratch/tmux" "$@"; }
  wait_for() {
    for _ in {1..200}; do
      [[ $(terminal capture-pane -p) == *"$1"* ]] && return
      sleep 0.1
    done
    fail "expected \"$1\" on the screen: $(terminal capture-pane -p)"
  }
  printf '%s\nKeep them in seperate folders.\nIt occured twice.\n' "$typo" >a.md
  trap 'terminal kill-server' EXIT
  terminal -f /dev/null new-session -d -x 100 -y 50 'spelt check --interactive; echo "status $?"; stty -a; sleep 60'
  wait_for "[1] receive" && terminal send-keys 1
  wait_for "[1] separate" && terminal send-keys a
  wait_for "[1] occurred" && terminal send-keys C-c
  wait_for "status 1"
  wait_for " icanon"
  has "$(<a.md)" "$fixed"
  has "$(<.spelt-words.txt)" seperate
}

install_tools
mkdir "$scratch/bin"
ln -s "$spelt" "$scratch/bin/spelt"
export PATH="$scratch/bin:$tools/python/bin:$tools/conda/bin:$tools/node/node_modules/.bin:$PATH"
export XDG_CONFIG_HOME="$scratch/config" XDG_CACHE_HOME="$scratch/cache" GIT_CONFIG_GLOBAL=/dev/null LC_ALL=C.UTF-8
unset GITHUB_WORKSPACE CI_PROJECT_DIR

(($#)) || set -- sarif ci_reports schema pre_commit action lint hunspell shells terminal cspell typos codespell adoption
for name in "$@"; do
  mkdir "$scratch/in-$name"
  (
    cd "$scratch/in-$name"
    "check_$name"
  )
  echo "ok: $name"
done
