# shellcheck shell=bash
# Runs spelt beside other checkers on their own settings. Both must report the same words in the same places.

# Writes two slips that every checker knows to each of these files.
plant() {
  local file
  for file; do
    mkdir -p "$(dirname "$file")"
    printf '# We will recieve the message.\n# Keep the files in seperate folders.\n' >"$file"
  done
}

# Takes a peer's name, its settings file and the text for that.
agree() {
  local peer=$1 theirs ours
  mkdir -p "$(dirname "$2")"
  printf '%s\n' "$3" >"$2"
  places() { sed -nE 's/^(\.\/)?([^:]+\.(md|py)):([0-9]+):.*\b(recieve|seperate|Github|old_name|colour)\b.*/\2:\4 \5/p' | sort; }
  case $peer in
    cspell) theirs=$(cspell lint --no-progress --no-summary --no-color --no-show-suggestions "${paths[@]}" 2>&1 || true) ;;
    typos) theirs=$(typos --format brief 2>&1 || true) ;;
    codespell) theirs=$(codespell 2>&1 || true) ;;
  esac
  ours=$(spelt check --quiet --format short || true)
  diff <(places <<<"$theirs") <(places <<<"$ours") || fail "$peer (<) and spelt (>) differ under $2: $3"
  [[ -n $(places <<<"$theirs") ]] || fail "$peer found nothing under $2: $3: $theirs"
}

check_cspell() {
  local paths=(.) own='"dictionaryDefinitions": [{ "name": "own", "path": "./lists/own.txt" }]'
  new_repository .
  plant a.md b.py docs/a.md tools/a.md tools/deep/b.py
  mkdir lists && echo recieve >lists/own.txt
  agree cspell cspell.json "{ $own }"
  agree cspell cspell.json "{ $own, \"dictionaries\": [\"own\"] }"
  agree cspell cspell.json "{ $own, \"languageSettings\": [{ \"languageId\": \"python\", \"dictionaries\": [\"own\"] }] }"
  agree cspell cspell.json "{ $own, \"overrides\": [{ \"filename\": \"docs/**\", \"dictionaries\": [\"own\"] }] }"
  agree cspell cspell.json '{ "overrides": [{ "filename": "*.md", "enabled": false }] }'
  agree cspell cspell.json '{ "ignoreRegExpList": ["/^# We.*/gm"] }'
  agree cspell cspell.json '{ "patterns": [{ "name": "keep", "pattern": "KEEP.*" }], "ignoreRegExpList": ["keep"] }'
  echo '{ "ignorePaths": ["a.md"], "overrides": [{ "filename": "*.py", "words": ["seperate"] }] }' >tools/base.json
  agree cspell cspell.json '{ "import": ["./tools/base.json"] }'
  echo '{ "words": ["recieve"] }' >cspell.json
  agree cspell tools/.cspell.config.jsonc '{ "words": ["seperate"] }'
  agree cspell tools/.cspell.config.jsonc '{ "ignorePaths": ["deep"] }'
  rm tools/.cspell.config.jsonc
  paths=()
  agree cspell cspell.json '{ "files": ["*.md", "tools/**", "!tools/a.md"] }'
  agree cspell cspell.json '{ "files": ["docs", "**/*.py"] }'
  paths=(.)
  echo '{}' >cspell.json
  for comment in 'cspell::disable' 'cspell:ignoreWord recieve' 'cspell:ignore-words seperate' 'spell:disable-next' \
    'cspell:ignoreRegExp /sep\w+/g' $'cspell:disable-next-line\n'; do
    agree cspell c.py "# $comment"$'\n'"$(<b.py)"
  done
}

check_typos() {
  new_repository .
  plant a.md b.py docs/a.md
  printf '# The colour of Github, or GitHub.\ndef recieve_all(old_name):\n    pass\n' >c.py
  agree typos typos.toml $'[default.extend-identifiers]\nGithub = "GitHub"\nold_name = "new_name"'
  agree typos typos.toml 'default.extend-ignore-words-re = ["^recieve$", "^eperate$"]'
  agree typos typos.toml 'default.extend-ignore-identifiers-re = ["^recieve_.*$"]'
  agree typos typos.toml 'default.locale = "en-us"'
  agree typos typos.toml $'default.check-file = false\ntype.md.check-file = true'
  agree typos typos.toml $'files.extend-exclude = ["/a.md"]\ntype.py.extend-words.seperate = "seperate"'
}

check_codespell() {
  new_repository .
  plant a.md b.py docs/a.md docs/deep/b.md src/docs/c.py
  head -1 a.md >lines.txt
  for setting in 'skip = ./docs/*.md' 'skip = */docs/*' 'skip = ./d*/b.md,b.py' 'skip = docs' 'ignore-regex = ^# We[^!]*' \
    'ignore-multiline-regex = message.*?folders' 'exclude-file = lines.txt'; do
    agree codespell .codespellrc $'[codespell]\n'"$setting"
  done
  rm .codespellrc
  agree codespell c.py $'# codespell:ignore-next-line seperate\n# We recieve seperate files.\n# Two seperate files.'
}
