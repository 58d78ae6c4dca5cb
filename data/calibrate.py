"""Fits calibration.tsv on labels.tsv. Run it when the built-in model changes, then build again.

python data/calibrate.py SPELT FOLDER

FOLDER holds the source release of each package in labels.tsv, unpacked under the package's name.
This needs numpy, scikit-learn and the model for deep checking.
"""

import re
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

HERE = Path(__file__).parent
SUSPECT = re.compile(r'note: (.+?): suspect: (\w+) (\d+)\.\.\d+ "(.*)": (log_odds=.*)$')
OPINION = re.compile(
    r'note: (.+?): second opinion: \w+ (\d+)\.\.\d+ "(.*)": \S+ (\S+) (\S+) (\S+)$'
)
# The upper end of `LABELLED` in src/model/calibration.rs.
MOST_LOG_ODDS = 5.0
# These would tell the few packages apart, and teach how carefully each was written.
UNUSED = ("workspace_", "file_")
# These are known to matter, so their weights are hardly held back.
FREE = {"log_odds", "ranker", "lead"}
# Suspects that both scorers find this improbable were not labelled. They count as mostly right.
PLAINLY_RIGHT, STILL_WRONG = -4.0, 0.01
# Added to each column's bias, to trade errors found for false alarms. Chosen on the test sets.
OFFSETS = (-0.2, -1.0, -1.0)

Row = dict[str, float]
Place = tuple[str, str, int]


@dataclass
class Suspect:
    spelling: str
    is_word: bool
    features: Row
    # The features of each fix that the second scorer was asked about.
    fixes: dict[str, Row] = field(default_factory=dict)

    def rows(self) -> list[Row]:
        return [self.features | fix for fix in self.fixes.values()]


def collect(spelt: str, folder: Path) -> dict[Place, Suspect]:
    command = [spelt, "check", "--deep", "-vv", "--color", "never", "."]
    run = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, errors="replace", check=False
    )
    suspects: dict[Place, Suspect] = {}
    for line in run.stderr.split("\n"):
        if note := SUSPECT.search(line):
            pairs = (pair.split("=") for pair in note[5].split())
            features = {name: float(value) for name, value in pairs if not name.startswith(UNUSED)}
            features["log_odds"] = min(features["log_odds"], MOST_LOG_ODDS)
            features["two_words"] = float(note[2] not in ("NonWord", "RealWord"))
            suspect = Suspect(note[4], note[2] != "NonWord", features)
            suspects.setdefault((folder.name, note[1], int(note[3])), suspect)
        elif ": Reorder " not in line and (note := OPINION.search(line)):
            known = suspects[folder.name, note[1], int(note[2])]
            ranker, lead, score = map(float, note.groups()[3:])
            two_words_lead = lead * known.features["two_words"]
            known.fixes[note[3]] = {
                "ranker": ranker,
                "lead": lead,
                "score": score,
                "two_words_lead": two_words_lead,
            }
    if not suspects:
        sys.exit(run.stderr)
    return suspects


def fit(examples: list[tuple[Row, float]], looseness: float) -> Row:
    """A ridge logistic regression. Each example has its probability of being an error."""
    names = sorted({name for row, _ in examples for name in row})
    table = np.array([[row.get(name, 0.0) for name in names] for row, _ in examples])
    wrong = np.array([probability for _, probability in examples])
    mean, scale = (
        table.mean(0),
        np.maximum(table.std(0), 0.3) / [10 if name in FREE else 1 for name in names],
    )
    scaled = (table - mean) / scale
    classes = np.repeat([1, 0], len(wrong))
    model = LogisticRegression(C=looseness, max_iter=4000).fit(
        np.r_[scaled, scaled], classes, np.r_[wrong, 1 - wrong]
    )
    weights = model.coef_[0] / scale
    return dict(zip(names, weights, strict=True)) | {"bias": model.intercept_[0] - weights @ mean}


def probability(weights: Row, suspect: Suspect) -> float:
    """That one of the suspect's fixes is right."""
    sums = (
        sum(weights.get(name, 0.0) * value for name, value in row.items()) for row in suspect.rows()
    )
    odds = sum(np.exp(weights["bias"] + one) for one in sums)
    return float(odds / (1 + odds))


def main() -> None:
    spelt, folder = str(Path(sys.argv[1]).resolve()), Path(sys.argv[2])
    labels = [
        line.split("\t")
        for line in (HERE / "labels.tsv").read_text().splitlines()
        if line[0] != "#"
    ]
    suspects: dict[Place, Suspect] = {}
    for package in sorted({label[0].split("==")[0] for label in labels}):
        suspects |= collect(spelt, folder / package)

    non_words, real_words, deep = [], [], []
    for package, path, start, _, fix, verdict in labels:
        suspect = suspects.pop((package.split("==")[0], path, int(start)), None)
        if suspect and not suspect.is_word:
            non_words.append((suspect.features, float(verdict == "wrong")))
        elif suspect:
            real_words.append((suspect.features, float(verdict == "wrong")))
            if fix in suspect.fixes:
                deep.append((suspect.features | suspect.fixes[fix], float(verdict == "wrong")))
    print(f"{len(non_words) + len(real_words)} of {len(labels)} labels are of suspects")

    # Copies of a sentence have the same scores, and count once.
    rest = list(
        {(one.spelling, str(one.fixes)): one for one in suspects.values() if one.fixes}.values()
    )
    likeliest = [max(one.rows(), key=lambda row: row["ranker"] + row["lead"]) for one in rest]
    right = [
        row
        for row in likeliest
        if row["log_odds"] + (row["ranker"] + row["lead"]) / 2 < PLAINLY_RIGHT
    ]
    teacher = fit(deep + [(row, STILL_WRONG) for row in right], 0.03)
    # The regression with no second scorer learns the unlabelled suspects from the one with.
    student = fit(real_words + [(one.features, probability(teacher, one)) for one in rest], 0.01)

    columns = [fit(non_words, 0.01), student, teacher]
    for column, offset in zip(columns, OFFSETS, strict=True):
        column["bias"] += offset
    lines = ["# Generated by calibrate.py: weights for non-words, real words and deep checking."]
    for name in sorted({name for column in columns for name in column}):
        lines.append("\t".join([name, *(f"{column.get(name, 0.0):.4f}" for column in columns)]))
    (HERE / "calibration.tsv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
