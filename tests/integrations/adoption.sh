# shellcheck shell=bash
# Adopts spelt in real packages, and follows each to its next release.

# Unpacks a release of an npm or PyPI package over the current folder.
lay_release() {
  local registry=$1 name=$2 version=$3
  local folder="${tools:?}/releases/$name-$version"
  if [[ ! -d $folder ]]; then
    mkdir -p "$folder.part"
    case $registry in
      npm) npm pack --silent --pack-destination "$folder.part" "$name@$version" >/dev/null ;;
      pypi) pip download --quiet --disable-pip-version-check --no-deps --only-binary :all: --dest "$folder.part" "$name==$version" ;;
    esac
    mv "$folder.part" "$folder"
  fi
  case $registry in
    npm) tar -xzf "$folder"/*.tgz --strip-components 1 ;;
    pypi) python -m zipfile --extract "$folder"/*.whl . ;;
  esac
}

# Takes a registry, a package, two releases in a row, and a source file with its mark for a comment.
adopt() (
  local registry=$1 name=$2 old=$3 new=$4 file=$5 mark=$6
  new_repository "$name" && cd "$name" || exit
  lay_release "$registry" "$name" "$old"
  exits 1 spelt check
  exits 0 spelt baseline
  echo "$name $old: ${output:?}"
  exits 0 spelt check
  git add --all --force && git commit --quiet --message "Adopt spelt"

  lay_release "$registry" "$name" "$new"
  git add --all --force
  findings() { spelt check --quiet --format short "$@" || (($? == 1)); }
  findings >../new.txt
  findings --since HEAD >../changed.txt
  diff ../changed.txt ../new.txt || fail "$name $new has new findings on lines that it did not change"
  echo "$name $new: $(wc -l <../new.txt) new of $(findings --no-baseline | wc -l) findings, all on changed lines"

  exits 0 spelt baseline
  exits 0 spelt check
  echo "$mark ${typo:?}" >>"$file"
  exits 1 spelt check --quiet --format short
  [[ $output == "$file:"*recieve* && $output != *$'\n'* ]] || fail "expected only the new typo: $output"
)

check_adoption() {
  adopt pypi buildbot 4.0.4 4.1.0 buildbot/master.py '#'
  adopt npm sails 1.4.4 1.5.0 lib/index.js //
}
