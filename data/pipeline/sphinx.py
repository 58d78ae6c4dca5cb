"""Converts a CMU Sphinx binary trigram model to ARPA text.

After its header the file holds three tables of quantised scores, the unigram records, bit-packed
bigram and trigram records, and the words. The trie runs backwards: a word's children are the words
that come before it, and they end where the next record's children begin.
"""

import math
import struct
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

HEADER = struct.Struct("<19sB3I4x")
SIGNATURE = b"Trie Language Model"
UNIGRAM = struct.Struct("<ffI")
SCORE_BITS = 16
SCORE_MASK = (1 << SCORE_BITS) - 1
SCORE_TABLE = struct.Struct(f"<{1 << SCORE_BITS}f")
PACKING_SLACK = 8
LOG10_OF_BASE = math.log10(1.0001)


def log10(score: float) -> str:
    return f"{score * LOG10_OF_BASE:.4f}"


class Cursor:
    """Hands out the sections of the file in order."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def take(self, size: int) -> bytes:
        self._at += size
        if self._at > len(self._data):
            raise ValueError("the Sphinx model is cut short")
        return self._data[self._at - size : self._at]

    def scores(self) -> list[str]:
        return [log10(score) for score in SCORE_TABLE.unpack(self.take(SCORE_TABLE.size))]

    def records(self, count: int, bits: int) -> list[int]:
        """Read `count` records and the one that closes them. Eight records fill `bits` bytes."""
        packed = self.take(((count + 1) * bits + 7) // 8 + PACKING_SLACK)
        eights = (
            int.from_bytes(packed[i : i + bits], "little") for i in range(0, len(packed), bits)
        )
        mask, shifts = (1 << bits) - 1, range(0, 8 * bits, bits)
        return [eight >> shift & mask for eight in eights for shift in shifts]


def arpa_lines(data: bytes) -> Iterator[str]:
    cursor = Cursor(data)
    signature, order, *counts = HEADER.unpack(cursor.take(HEADER.size))
    if signature != SIGNATURE or order != 3:
        raise ValueError("not a Sphinx trigram model")
    bigram_scores, bigram_backoffs, trigram_scores = (cursor.scores() for _ in range(3))
    unigrams = list(UNIGRAM.iter_unpack(cursor.take((counts[0] + 1) * UNIGRAM.size)))
    word_bits = counts[0].bit_length()
    word_mask = (1 << word_bits) - 1
    link_shift = word_bits + 2 * SCORE_BITS
    bigrams = cursor.records(counts[1], link_shift + counts[2].bit_length())
    trigrams = cursor.records(counts[2], word_bits + SCORE_BITS)
    words = cursor.take(int.from_bytes(cursor.take(4), "little")).decode().split("\0")[: counts[0]]

    # The header's counts are room reserved, so the true counts come from the trie.
    sections: list[list[str]] = [[], [], []]
    for word, ((score, backoff, start), (_, _, end)) in zip(words, pairwise(unigrams), strict=True):
        sections[0].append(f"{log10(score)}\t{word}\t{log10(backoff)}\n")
        for bigram, following in pairwise(bigrams[start : end + 1]):
            pair = f"{words[bigram & word_mask]} {word}"
            pair_backoff = bigram_backoffs[bigram >> word_bits & SCORE_MASK]
            pair_score = bigram_scores[bigram >> (word_bits + SCORE_BITS) & SCORE_MASK]
            sections[1].append(f"{pair_score}\t{pair}\t{pair_backoff}\n")
            for trigram in trigrams[bigram >> link_shift : following >> link_shift]:
                first = words[trigram & word_mask]
                sections[2].append(f"{trigram_scores[trigram >> word_bits]}\t{first} {pair}\n")

    yield "\\data\\\n"
    for length, section in enumerate(sections, 1):
        yield f"ngram {length}={len(section)}\n"
    for length, section in enumerate(sections, 1):
        yield f"\n\\{length}-grams:\n"
        yield from section
    yield "\n\\end\\\n"


def convert(model: Path, arpa: Path) -> None:
    with arpa.open("w", encoding="utf-8") as out:
        out.writelines(arpa_lines(model.read_bytes()))
