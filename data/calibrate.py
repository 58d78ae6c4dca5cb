"""Fits the calibration on labels.tsv. Run it when a built-in model changes, then build again.

python data/calibrate.py SPELT FOLDER

FOLDER holds the source release of each package in labels.tsv, unpacked under the package's name.
This needs numpy, scikit-learn and the model for deep checking.
"""

import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

HERE = Path(__file__).parent
SUSPECT = re.compile(r'note: (.+?): suspect: (\w+) (\d+)\.\.\d+ "(.*)": (log_odds=.*)$')
FIX = re.compile(r'note: (.+?): fix: (\d+)\.\.\d+ \("(.*)", "(.*)"\): (.*)$')
OPINION = re.compile(r'note: (.+?): second opinion: \w+ (\d+)\.\.\d+ "(.*)": \S+ \S+ (\S+)$')
# The upper end of `LABELLED` in src/check/classify/odds.rs.
MOST_LOG_ODDS = 5.0
# These would tell the few packages apart, and teach how carefully each was written.
UNUSED = ("workspace_", "file_")
# These are known to matter, so their weights are hardly held back.
FREE = {"log_odds", "ranker", "lead", "sentence_gain", "sentence_odds"}
# A word and its fix get a bias of their own once they are met this often. A small one is dropped.
LEAST_MET, PAIR_FREEDOM, LEAST_BIAS = 5, 8.0, 0.2
# Suspects that all scorers find this improbable were not labelled. They count as mostly right.
PLAINLY_RIGHT, STILL_WRONG = -2.5, 0.003
# Each pair with a few errors gets a wider gate. Most suspects are forms, so theirs count for less.
FORM_SHARE = 0.4
# Added to the bias for non-words, to trade errors found for false alarms. Chosen on the test sets.
NON_WORD_OFFSET = -0.2

Row = dict[str, float]
# A row, and the probability that it is an error.
Example = tuple[Row, float]
# A package, a path, a byte offset, and whether the suspect is two words.
Place = tuple[str, str, int, bool]


@dataclass
class Suspect:
    spelling: str
    is_word: bool
    features: Row
    # Best first. Those that the second scorer was asked about have a lead.
    fixes: dict[str, Row] = field(default_factory=dict)

    def asked(self) -> dict[str, Row]:
        return {fix: self.features | row for fix, row in self.fixes.items() if "lead" in row}

    def unasked(self) -> Row:
        """As checking sees it by default."""
        row = self.features | next(iter(self.fixes.values()))
        return {name: value for name, value in row.items() if name != "lead"}


def parse(features: str) -> Row:
    pairs = (pair.split("=") for pair in features.split())
    return {name: float(value) for name, value in pairs if not name.startswith(UNUSED)}


def collect(spelt: str, folder: Path) -> dict[Place, Suspect]:
    command = [spelt, "check", "--deep", "-vv", "--color", "never", "."]
    run = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, errors="replace", check=False
    )
    suspects: dict[Place, Suspect] = {}
    for line in run.stderr.split("\n"):
        if (note := SUSPECT.search(line)) and note[2] in ("NonWord", "RealWord", "Stray"):
            features = parse(note[5])
            features["log_odds"] = min(features["log_odds"], MOST_LOG_ODDS)
            suspect = Suspect(note[4], note[2] != "NonWord", features)
            suspects.setdefault((folder.name, note[1], int(note[3]), " " in note[4]), suspect)
        elif note := FIX.search(line):
            known = suspects[folder.name, note[1], int(note[2]), not note[4]]
            fix = note[4] or known.spelling.split()[1]
            known.fixes[fix] = parse(note[5]) | {f"{note[3]}>{note[4]}": 1.0}
        elif ": Reorder " not in line and (note := OPINION.search(line)):
            asked = suspects.get((folder.name, note[1], int(note[2]), ": Shorten " in line))
            if asked and note[3].lower() in asked.fixes:
                asked.fixes[note[3].lower()]["lead"] = float(note[4])
    if not suspects:
        sys.exit(run.stderr)
    return suspects


def fit(examples: list[Example], looseness: float) -> Row:
    """A ridge logistic regression."""
    met = Counter(name for row, _ in examples for name in row)
    names = sorted(name for name, times in met.items() if times >= LEAST_MET)
    columns = {name: at for at, name in enumerate(names)}
    table = np.zeros((len(examples), len(names)), np.float32)
    for cells, (row, _) in zip(table, examples, strict=True):
        for name in row.keys() & columns.keys():
            cells[columns[name]] = row[name]
    is_pair = np.array([">" in name for name in names])
    mean = np.where(is_pair, 0, table.mean(0))
    freedom = [10 if name in FREE else 1 for name in names] / np.maximum(table.std(0), 0.3)
    freedom[is_pair] = PAIR_FREEDOM
    scaled = sparse.csr_matrix((table - mean) * freedom)
    wrong = np.array([probability for _, probability in examples])
    model = LogisticRegression(C=looseness, solver="newton-cholesky").fit(
        sparse.vstack([scaled, scaled]), np.repeat([1, 0], len(wrong)), np.r_[wrong, 1 - wrong]
    )
    weights = model.coef_[0] * freedom
    return dict(zip(names, weights, strict=True)) | {"bias": model.intercept_[0] - weights @ mean}


def probability(weights: Row, rows: Iterable[Row]) -> float:
    """That one of a suspect's fixes is right."""
    sums = (sum(weights.get(name, 0.0) * value for name, value in row.items()) for row in rows)
    odds = sum(np.exp(weights["bias"] + one) for one in sums)
    return float(odds / (1 + odds))


def rough_log_odds(row: Row) -> float:
    weights = {"log_odds": 0.6, "lead": 0.45, "sentence_odds": 0.25, "ranker": 0.5, "stray": -1.5}
    return sum(weight * row.get(name, 0.0) for name, weight in weights.items())


def write(name: str, about: str, rows: dict[str, list[float]]) -> None:
    lines = (
        "\t".join([key, *(f"{round(cell, 4):g}" for cell in rows[key])]) for key in sorted(rows)
    )
    (HERE / name).write_text("\n".join([f"# Generated by calibrate.py: {about}.", *lines, ""]))


def main() -> None:
    spelt, folder = str(Path(sys.argv[1]).resolve()), Path(sys.argv[2])
    lines = (HERE / "labels.tsv").read_text().splitlines()
    labels = [line.split("\t") for line in lines if line[0] != "#"]
    suspects: dict[Place, Suspect] = {}
    for package in sorted({label[0].split("==")[0] for label in labels}):
        suspects |= collect(spelt, folder / package)

    non_words: list[Example] = []
    real_words: list[Example] = []
    deep: list[Example] = []
    errors: dict[str, float] = defaultdict(float)
    for package, path, start, text, fix, verdict in labels:
        suspect = suspects.pop((package.split("==")[0], path, int(start), " " in text), None)
        wrong, fix = float(verdict == "wrong"), fix.lower()
        if suspect and not suspect.is_word:
            non_words.append((suspect.features, wrong))
        elif suspect and suspect.fixes:
            real_words.append((suspect.unasked(), wrong))
            deep += [(row, wrong) for asked, row in suspect.asked().items() if asked == fix]
            if wrong and " " not in text:
                is_form = "other_form" in suspect.features
                errors[f"{suspect.spelling}>{fix}"] += FORM_SHARE if is_form else 1
    print(f"{len(non_words)} non-words and {len(real_words)} real words of {len(labels)} labels")

    # Copies of a sentence have the same scores, and count once.
    asked = (one for one in suspects.values() if one.asked())
    rest = list({(one.spelling, str(one.fixes)): one for one in asked}.values())
    likeliest = (max(one.asked().values(), key=rough_log_odds) for one in rest)
    right = [(row, STILL_WRONG) for row in likeliest if rough_log_odds(row) < PLAINLY_RIGHT]
    teacher = fit(deep + right, 0.03)
    # The regression with no second scorer learns the unlabelled suspects from the one with.
    taught = [(one.unasked(), probability(teacher, one.asked().values())) for one in rest]
    student = fit(real_words + taught, 0.02)

    columns = [fit(non_words, 0.01), student, teacher]
    columns[0]["bias"] += NON_WORD_OFFSET
    rows = {name: [one.get(name, 0.0) for one in columns] for column in columns for name in column}
    weights = {name: row for name, row in rows.items() if ">" not in name}
    write("calibration.tsv", "weights for non-words, real words and deep checking", weights)
    pairs = {
        name: [errors[name], *(round(bias, 2) for bias in row[1:])]
        for name, row in rows.items()
        if ">" in name and (errors[name] > 2 or max(map(abs, row)) >= LEAST_BIAS)
    }
    write("calibration-pairs.tsv", "errors that were labelled, and two biases", pairs)


if __name__ == "__main__":
    main()
