"""Writes reference.json: the pieces and scores that transformers gives in floating point.

pip install torch transformers
python tests/deep/reference.py [FOLDER_WITH_THE_MODEL] > tests/deep/reference.json
"""

import json
import sys

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

REPOSITORY = "distilbert/distilroberta-base"
REVISION = "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b"
# As in src/deep/question.rs.
PIECES_BEFORE, PIECES_AFTER = 12, 7

TEXTS = [
    "The quick brown fox doesn't jump; we've seen it.",
    " Call `read_to_end(&mut buf)` 1,024 times (see §3.2).",
    "naïve café, Ελληνικά, 日本語 and 🦀",
    "It\N{RIGHT SINGLE QUOTATION MARK}s “quoted”—twice  over ",
    "A <mask> or </s> in the text is only text.",
    "antidisestablishmentarianism XMLHttpRequest",
]
# The gap is in brackets, with its readings.
QUESTIONS = [
    "Copy the settings [form|from|for] the old file.",
    "These four lines [form|from] a square.",
    "Reading a block at a time is a great deal quicker on most disks [then|than] seeking.",
    "[Their|There|They're] are two ways to start the server.",
    "The request is [send|sent|sends] to every replica in turn, and then to the leader itself.",
    "We [halve|have] the step after each failure.",
    "You may want to [the use|use] a smaller buffer.",
    "The cache is [invalidated|validated|evaluated] whenever a file changes.",
    "Set the flag (`--force`) to [loose|lose] all local changes",
    "It returns an error if the file does not [exit|exist]",
    "[Whether|Weather]",
]


def main() -> None:
    source = sys.argv[1] if len(sys.argv) > 1 else REPOSITORY
    tokenizer = AutoTokenizer.from_pretrained(source, revision=REVISION)
    model = AutoModelForMaskedLM.from_pretrained(source, revision=REVISION)
    start, mask, end = tokenizer.bos_token_id, tokenizer.mask_token_id, tokenizer.eos_token_id

    def pieces(text: str) -> list[int]:
        return list(tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True))

    def score(before: str, reading: str, after: str) -> float:
        left = [start, *pieces(before.rstrip())[-PIECES_BEFORE:]]
        right = [*pieces(after)[:PIECES_AFTER], end]
        gap = pieces(" " + reading if before.endswith(" ") else reading)
        total = 0.0
        for filled, piece in enumerate(gap):
            row = left + gap[:filled] + [mask] * (len(gap) - filled) + right
            with torch.no_grad():
                logits = model(torch.tensor([row])).logits[0, len(left) + filled]
            total += float(logits.log_softmax(-1)[piece])
        return round(total, 3)

    rows: list[dict[str, object]] = [{"text": text, "pieces": pieces(text)} for text in TEXTS]
    for question in QUESTIONS:
        before, gap, after = question.replace("]", "[").split("[")
        readings = gap.split("|")
        scores = [score(before, reading, after) for reading in readings]
        rows.append({"before": before, "after": after, "readings": readings, "scores": scores})
    print("[\n" + ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows) + "\n]")


if __name__ == "__main__":
    main()
