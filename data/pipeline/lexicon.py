"""Word lists, error pairs and pronunciations."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from . import attested
from .registries import Package, read

ALL_DIALECTS = ("US", "GB", "CA", "AU")
# By SCOWL spelling category, less any "_variant_N". Bare "variant_N" lists are American.
DIALECTS = {
    "english": ALL_DIALECTS,
    "special": ALL_DIALECTS,
    "american": ("US",),
    "": ("US",),
    "british": ("GB",),
    "british_z": ("GB",),
    "canadian": ("CA",),
    "australian": ("AU",),
}
COMMON_SIZE = 60
SIZE_TAGS = {70: "rare", 80: "obscure"}
# The only words in "'s" that are not possessives.
CONTRACTED_IS = re.compile(r"(he|she|it|that|there|here|what|who|where|when|why|how|let)'s")

SCOWL_FILE = re.compile(r"(\w*?)_?(?:variant_(\d))?-[\w-]+\.(\d+)")
WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
TYPOS_ENTRY = re.compile(r'InsensitiveStr::\w+\("([^"]+)"\),\s*&\[([^\]]*)\]')
SED_RULE = re.compile(r"^s/(\\b)?([A-Za-z']+)(\\b)?/([A-Za-z' ]+)/g$", re.MULTILINE)

Pair = tuple[str, str]
Vocabulary = dict[str, tuple[str, ...]]


def is_word(entry: str) -> bool:
    possessive = entry.endswith("'s") and not CONTRACTED_IS.fullmatch(entry)
    return not possessive and WORD.fullmatch(entry) is not None


def typos_pairs(generated_rust: str) -> Iterator[Pair]:
    for wrong, corrections in TYPOS_ENTRY.findall(generated_rust):
        for right in re.findall(r'"([^"]+)"', corrections):
            yield wrong.lower(), right.lower()


def sed_pairs(script: str, words: set[str]) -> Iterator[Pair]:
    """A rule without word boundaries may mend a stem, so its result must be a known word."""
    for start, wrong, end, right in SED_RULE.findall(script):
        if (start and end) or words.issuperset(right.lower().split()):
            yield wrong.lower(), right.lower()


def scowl(folder: Path, typos: set[str]) -> Vocabulary:
    """Tag each word by the smallest size class that holds it, with that class's dialects.

    A seldom-used variant counts only if no dialect prefers it: "color" is not Australian.
    """
    by_size: dict[int, dict[str, set[str]]] = {size: {} for size in (COMMON_SIZE, *SIZE_TAGS)}
    standard: set[str] = set()
    for path in sorted(folder.iterdir(), key=lambda path: "variant_2" in path.name):
        name = SCOWL_FILE.fullmatch(path.name)
        if not name:
            raise ValueError(f"{path}: not a SCOWL list")
        variant, size = int(name[2] or 0), max(int(name[3]), COMMON_SIZE)
        if variant > 2 or size not in by_size:
            continue
        doubtful = variant == 2 or size > COMMON_SIZE
        for word in filter(is_word, path.read_text(encoding="utf-8").split()):
            if variant < 2:
                standard.add(word)
            elif word in standard:
                continue
            if not (doubtful and word.lower() in typos):
                by_size[size].setdefault(word, set()).update(DIALECTS[name[1]])
    vocabulary: Vocabulary = {}
    for size, words in by_size.items():
        rarity = (SIZE_TAGS[size],) if size in SIZE_TAGS else ()
        for word, accepted in words.items():
            dialects = tuple(dialect for dialect in ALL_DIALECTS if dialect in accepted)
            vocabulary.setdefault(word, (() if dialects == ALL_DIALECTS else dialects) + rarity)
    # English may drop the accents of a borrowed word.
    for word in by_size[COMMON_SIZE]:
        plain = unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()
        if len(plain) == len(word) and plain not in typos and plain not in by_size[COMMON_SIZE]:
            vocabulary[plain] = vocabulary[word]
    return vocabulary


def cspell_entries(text: str) -> Iterator[str]:
    """Leave out comments, forbidden words (!) and the case-folded copies (~)."""
    for line in text.splitlines():
        if not line.startswith(("!", "~")):
            yield from filter(is_word, WORD.findall(line.partition("#")[0]))


def jargon(entries: Iterable[str], common: set[str], typos: set[str]) -> Vocabulary:
    """Common words stay out, so that their dialect tags hold."""
    parts = {part for entry in entries for part in CAMEL_HUMP.split(entry)}
    return {
        part: ("jargon",)
        for part in parts
        if len(part) > 1
        and part.lower() not in typos
        and common.isdisjoint((part, part.lower()))
        and (part.islower() or part.lower() not in parts)
    }


def names(entries: Iterable[str]) -> Vocabulary:
    return {name[0].upper() + name[1:]: ("name",) for name in entries if len(name) > 1}


def pronunciations(dictionary: str) -> Iterator[Pair]:
    for line in dictionary.splitlines():
        entry, _, phones = line.partition(" ")
        word = entry.partition("(")[0]
        if WORD.fullmatch(word):
            yield word, phones.strip()


def read_cspell(packages: Iterable[Package]) -> Iterator[str]:
    for package in packages:
        for path in package.root.rglob("*.txt*"):
            if package.source.takes(path.relative_to(package.root).as_posix()):
                yield from cspell_entries(read(path).decode())


def write_table(path: Path, rows: Iterable[Pair]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (f"{key}\t{value}\n" if value else f"{key}\n" for key, value in sorted(set(rows)))
    path.write_text("".join(lines), encoding="utf-8")


def prepare(packages: dict[str, Package], out: Path) -> None:
    """Write vocab/, errors.tsv and pronunciations.txt from the lexicon packages, by name."""
    lists = packages["scowl"].root / "usr/share/dict/scowl"
    words = {word.lower() for word in scowl(lists, set())}
    generated = packages["typos-dict"].root / "src/word_codegen.rs"
    pairs = set(typos_pairs(generated.read_text(encoding="utf-8")))
    for script in packages["misspell-fixer"].root.glob("usr/share/*/rules/safe.*.sed"):
        pairs.update(sed_pairs(script.read_text(encoding="utf-8"), words))
    pairs = {(wrong, right) for wrong, right in pairs if wrong != right and WORD.fullmatch(wrong)}
    write_table(out / "errors.tsv", pairs)

    typos = {wrong for wrong, _ in pairs}
    english = scowl(lists, typos)
    common = {word for word, tags in english.items() if set(tags) <= set(ALL_DIALECTS)}
    people = packages["@cspell/dict-people-names"]
    science = packages["@cspell/dict-scientific-terms-us"]
    terms = [
        package
        for name, package in packages.items()
        if name.startswith("@cspell/") and package not in (people, science)
    ]
    scientific, largest = attested.science(science), attested.largest_scowl(lists)
    obscure = {word for word, tags in english.items() if "obscure" in tags}
    # Each of these lists has mistakes, but seldom the same ones.
    agreed = {word for word in scientific & (largest | obscure) if word.islower()} - typos
    disputed = {word for word in words & typos if word not in english}
    rows = attested.tagged(packages, scientific | largest)
    write_table(out / "vocab/attested.txt", (row for row in rows if row[0].lower() not in typos))
    vocabularies: dict[str, Vocabulary] = {
        "scowl": english,
        "science": dict.fromkeys(agreed, ("rare",)),
        "variants": dict.fromkeys(disputed, ("disputed",)),
        "jargon": jargon(read_cspell(terms), common, typos),
        "names": names(read_cspell([people])),
    }
    for name, vocabulary in vocabularies.items():
        entries = ((word, " ".join(tags)) for word, tags in vocabulary.items())
        write_table(out / f"vocab/{name}.txt", entries)

    dictionary = next(packages["pocketsphinx-en-us"].root.rglob("cmudict-en-us.dict"))
    write_table(out / "pronunciations.txt", pronunciations(dictionary.read_text(encoding="utf-8")))
