"""Fits the weights in src/deep/opinion.rs on planted errors. Needs the model to be installed.

spelt evaluate --planted PLANTED FOLDER...
python tests/deep/fit.py SPELT PLANTED WORKSPACE...

Each WORKSPACE is the copy of a FOLDER inside PLANTED.
"""

import math
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

NOTE = re.compile(r'note: (.+?): second opinion: (\w+) (\d+)\.\.(\d+) "(.*)": (\S+) (\S+) (\S+)$')
# The share of errors that were in the text before any were planted, and so look like right words.
# A rough, model-labelled estimate from the best-scored suspects that were not planted.
UNPLANTED = 0.25
RIDGE = 0.1
STEPS = 400

Error = tuple[int, int, str]


@dataclass
class Case:
    """A suspect: for each candidate its text, and a bias term followed by its features."""

    fixes: list[str] = field(default_factory=list)
    rows: list[list[float]] = field(default_factory=list)
    meant: str | None = None


def planted_errors(planted: Path) -> dict[Path, list[Error]]:
    errors = defaultdict(list)
    for line in (planted / "errors.tsv").read_text().splitlines():
        if len(row := line.split("\t")) == 5:
            errors[(planted / row[0]).resolve()].append((int(row[1]), int(row[2]), row[3]))
    return errors


def collect(spelt: str, folder: Path, errors: dict[Path, list[Error]]) -> list[tuple[str, Case]]:
    command = [spelt, "check", "--deep", "--verbose", "--color", "never", "."]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if run.returncode > 1:
        sys.exit(run.stderr)
    cases: dict[tuple[str, str, int, int], Case] = defaultdict(Case)
    for note in filter(None, map(NOTE.search, run.stderr.splitlines())):
        path, task, start, end = note[1], note[2], int(note[3]), int(note[4])
        case = cases[task, path, start, end]
        case.fixes.append(note[5].lower())
        case.rows.append([1.0, *map(float, note.groups()[5:])])
        here = errors.get((folder / path).resolve(), [])
        case.meant = next((meant for a, b, meant in here if a < end and b > start), None)
    return [(key[0], case) for key, case in cases.items()]


def fit(cases: list[Case], may_be_right: bool) -> list[float]:
    """Maximises the likelihood by resilient propagation, which needs no scaling of features."""
    weights, steps, last = [0.0] * 4, [0.1] * 4, [0.0] * 4
    for _ in range(STEPS):
        slope = [-2 * RIDGE * weight for weight in weights]
        for case in cases:
            odds = [math.exp(sum(map(float.__mul__, weights, row))) for row in case.rows]
            total = sum(odds) + may_be_right
            for fix, row, one in zip(case.fixes, case.rows, odds, strict=True):
                unplanted = UNPLANTED * one / (1 + UNPLANTED * sum(odds))
                share = unplanted if case.meant is None else float(fix == case.meant)
                for at, value in enumerate(row):
                    slope[at] += (share - one / total) * value
        for at in range(4):
            steps[at] = min(steps[at] * (1.2 if slope[at] * last[at] > 0 else 0.5), 0.5)
            weights[at] += math.copysign(steps[at], slope[at])
        last = slope
    return weights


def main() -> None:
    spelt, planted, *folders = sys.argv[1:]
    errors = planted_errors(Path(planted))
    spelt = str(Path(spelt).resolve())
    found = [case for folder in folders for case in collect(spelt, Path(folder), errors)]
    for task in ("Replace", "Shorten", "Reorder"):
        may_be_right = task != "Reorder"
        cases = [
            case
            for kind, case in found
            if kind == task and (case.meant in case.fixes or (case.meant is None and may_be_right))
        ]
        bias, *rest = fit(cases, may_be_right)
        # Users' text has only the errors that were not planted.
        bias += math.log(UNPLANTED) * may_be_right
        weights = ", ".join(f"{weight:.2f}" for weight in (bias, *rest))
        wrong = sum(case.meant is not None for case in cases)
        print(f"Self::{task} => [{weights}], // {wrong} errors in {len(cases)} cases")


if __name__ == "__main__":
    main()
