#!/usr/bin/env bash
# Fuzzes each target for some seconds (60 unless given), starting from the project's own files. Needs cargo-fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-60}

mkdir -p fuzz/corpus/{readers,model,parsers,edits}
cp tests/check/format-1.model fuzz/corpus/model/
printf 'teh\tthe\nright: wrong, wrong*3\n' >fuzz/corpus/parsers/pairs # spelt:ignore teh
printf '\\data\\\nngram 1=2\n\\1-grams:\n-1 a -2\n-1 b\n\\2-grams:\n-1 a b\n\\3-grams:\n-1 a b a\n\\end\\\n' >fuzz/corpus/parsers/arpa
for sample in tests/text/*.rs tests/check/texts/*; do
  split --bytes=600 --filter='{ head -c 1 /dev/urandom; cat; } | tee "fuzz/corpus/edits/$FILE" >"fuzz/corpus/readers/$FILE"' \
    "$sample" "$(basename "$sample")"
done

# The crate's only unsafe code is a few system calls, so a sanitizer, which needs nightly Rust, would add little.
for target in readers model parsers edits; do
  cargo fuzz run --sanitizer none "$target" -- -max_total_time="$seconds" -timeout=10
done
