"""Trains the sentence scorer. It needs PyTorch, and 40 minutes on a core that has bfloat16.

python data/sentence_scorer.py LESSONS

LESSONS is the folder that lessons.rs wrote. src/model/sentence.rs says what the network is.
"""

import argparse
import struct
import sys
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

HERE = Path(__file__).parent
CLASSES, DIMENSIONS, STATE, UNITS = 13_000, 64, 128, 256
# As in src/model/sentence.rs.
ONE_IN_STATE, ONE_IN_UNITS, VECTOR_GAIN = 1024, 256, 8
# Class 0 is the edge of a sentence, and as a word it is no word at all. Marks lie below this.
FIRST_WORD = 4
# A longer sentence is cut up, so the network also learns to start in mid-sentence.
LONGEST = 32
BATCH_TOKENS = 4_096
# Each word is to be preferred to the commonest words, to some random ones, and to its confusions.
COMMONEST, RANDOM, CONFUSED = 320, 192, 8
CONFUSED_WEIGHT = 1.5
GAP_SHARE = 0.05
MATRIX_RATE, VECTOR_RATE = 0.008, 0.02


class Scorer(nn.Module):
    def __init__(self, log_priors: Tensor) -> None:
        super().__init__()
        self.log_priors = log_priors
        self.context = nn.Embedding(CLASSES, DIMENSIONS)
        self.reader = nn.LSTM(DIMENSIONS, STATE, bidirectional=True)
        self.hidden = nn.Linear(2 * STATE, UNITS)
        self.expects = nn.Linear(UNITS, DIMENSIONS)
        self.word = nn.Embedding(CLASSES, DIMENSIONS)
        nn.init.normal_(self.context.weight, std=0.3)
        nn.init.normal_(self.word.weight, std=0.05)

    def expectations(self, batch: Tensor) -> tuple[Tensor, Tensor]:
        """What is expected at each word and at some gaps, and what stands there."""
        with torch.autocast("cpu", torch.bfloat16):
            states = self.reader(self.context(batch))[0]
            before, after = states.flatten(0, 1).split(STATE, 1)
            width, words = batch.shape[1], batch[1:-1].flatten()
            at_words = (words >= FIRST_WORD).nonzero()[:, 0]
            at_gaps = (torch.rand(len(words) + width) < GAP_SHARE).nonzero()[:, 0]
            left = before.index_select(0, torch.cat([at_words, at_gaps]))
            right = after.index_select(0, torch.cat([at_words + 2 * width, at_gaps + width]))
            expected = self.expects(self.hidden(torch.cat([left, right], 1)).relu())
        return expected.float(), torch.cat([words[at_words], torch.zeros_like(at_gaps)])

    def losses(self, batch: Tensor, confused: Tensor) -> tuple[Tensor, Tensor]:
        """A sampled softmax, and a logistic loss against each confused word."""
        expected, words = self.expectations(batch)
        own = (expected * self.word(words)).sum(1) + self.log_priors[words]

        rare = self.log_priors[COMMONEST:].exp()
        drawn = COMMONEST + torch.multinomial(rare, RANDOM, replacement=True)
        others = torch.cat([torch.arange(COMMONEST), drawn])
        shares = torch.cat(
            [self.log_priors[:COMMONEST], (rare.sum() / RANDOM).log().repeat(RANDOM)]
        )
        scores = torch.addmm(shares, expected, self.word(others).T)
        total = torch.logaddexp(scores.logsumexp(1), torch.where(words < COMMONEST, -1e4, own))

        mistaken = confused[words]
        leads = own[:, None] - self.log_priors[mistaken]
        leads = leads - (self.word(mistaken) * expected[:, None]).sum(2)
        misses = functional.softplus(-leads) * (mistaken != words[:, None])
        return (total - own).mean(), misses.sum(1).mean()


def confusion_table(pairs: np.ndarray, counts: np.ndarray) -> Tensor:
    """Each class's confusions, padded with itself. They are mutual, or odds would be biased."""
    table = [[own] * CONFUSED for own in range(CLASSES)]
    used = [0] * CLASSES
    distinct = {(min(pair), max(pair)) for pair in pairs.tolist() if pair[0] != pair[1]}
    for a, b in sorted(distinct, key=lambda pair: (-min(counts[pair[0]], counts[pair[1]]), pair)):
        if max(used[a], used[b]) < CONFUSED:
            table[a][used[a]], table[b][used[b]] = b, a
            used[a], used[b] = used[a] + 1, used[b] + 1
    return torch.tensor(table)


def batches(text: np.ndarray, rng: np.random.Generator) -> Iterator[Tensor]:
    """Sentences of one length side by side, each with the token before and after it, for ever."""
    edges = np.flatnonzero(text == 0)
    while True:
        cuts = np.cumsum(rng.integers(LONGEST // 2, LONGEST, len(text) // (LONGEST // 2)))
        cuts = cuts[cuts < edges[-1]]
        sentence = np.searchsorted(edges, cuts)
        cuts = np.union1d(edges, cuts[edges[sentence] - edges[sentence - 1] > LONGEST])
        starts, lengths = cuts[:-1], np.diff(cuts) + 1
        groups = []
        for length in range(4, lengths.max() + 1):
            same = rng.permutation(starts[lengths == length])
            width = BATCH_TOKENS // length
            groups += [(length, same[at : at + width]) for at in range(0, len(same) - width, width)]
        for index in rng.permutation(len(groups)):
            length, group = groups[index]
            yield torch.from_numpy(text[np.arange(length)[:, None] + group].astype(np.int64))


def train(lessons: Path, steps: int) -> Scorer:
    technical, general, pairs = (
        np.fromfile(lessons / name, "<u2") for name in ("technical", "general", "confused")
    )
    # General text is scarce, so it is read twice as often.
    text = np.concatenate([technical, general[1:], general[1:]])
    counts = np.bincount(text, minlength=CLASSES) + 1.0
    counts[0], counts[1:FIRST_WORD] = GAP_SHARE * len(text), 1.0
    confused = confusion_table(pairs.reshape(-1, 2), counts)
    torch.manual_seed(1)
    scorer = Scorer(torch.tensor(np.log(counts / counts.sum()), dtype=torch.float32))

    named = dict(scorer.named_parameters())
    matrices = [
        named.pop(name) for name in list(named) if name.startswith(("reader.w", "hidden.w"))
    ]
    output = [named.pop(name) for name in list(named) if not name.startswith("context")]
    optimisers = [
        torch.optim.Muon(matrices, MATRIX_RATE, weight_decay=0.01),
        torch.optim.AdamW(
            named.values(), VECTOR_RATE, (0.9, 0.995), weight_decay=0.003, fused=True
        ),
        torch.optim.AdamW(output, VECTOR_RATE / 4, (0.9, 0.995), weight_decay=0.01, fused=True),
    ]
    paces = [
        torch.optim.lr_scheduler.LambdaLR(one, lambda step: min((step + 1) / 30, 1 - step / steps))
        for one in optimisers
    ]
    sums, started = np.zeros(2), time.monotonic()
    for step, batch in zip(
        range(1, steps + 1), batches(text, np.random.default_rng(1)), strict=False
    ):
        softmax, pairwise = scorer.losses(batch, confused)
        (softmax + CONFUSED_WEIGHT * pairwise).backward()
        for optimiser, pace in zip(optimisers, paces, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            pace.step()
        sums += softmax.item(), pairwise.item()
        if step % (every := max(steps // 40, 50)) == 0:
            seconds = time.monotonic() - started
            print(f"{step}/{steps} {seconds:.0f} s, losses {sums / every}", file=sys.stderr)
            sums *= 0
    return scorer


def in_bytes(vectors: Tensor) -> tuple[bytes, float]:
    """Signed bytes, and what one step of them is. The very largest numbers are clipped."""
    step = float(vectors.abs().flatten().quantile(0.9999)) / 127
    return (vectors / step).round().clamp(-127, 127).to(torch.int8).numpy().tobytes(), step


def layer(weights: Tensor, biases: Tensor, one: float) -> bytes:
    """`one` is what 1 is among the layer's inputs, which are whole numbers."""
    steps = weights.abs().amax(1) / 127
    whole = (weights / steps[:, None]).round().to(torch.int8)
    return b"".join(numbers.numpy().tobytes() for numbers in (steps / one, biases, whole))


def model_file(weights: dict[str, Tensor]) -> bytes:
    context, context_step = in_bytes(weights["context.weight"])
    words, word_step = in_bytes(weights["word.weight"])
    sections = {b"SCTX": context, b"SWRD": words}
    for tag, side in (b"SLFT", "l0"), (b"SRGT", "l0_reverse"):
        of_word = weights[f"reader.weight_ih_{side}"] * (context_step * ONE_IN_STATE / VECTOR_GAIN)
        both = torch.cat([of_word, weights[f"reader.weight_hh_{side}"]], 1)
        biases = weights[f"reader.bias_ih_{side}"] + weights[f"reader.bias_hh_{side}"]
        sections[tag] = layer(both, biases, ONE_IN_STATE)
    sections[b"SHID"] = layer(weights["hidden.weight"], weights["hidden.bias"], ONE_IN_STATE)
    output = [weights[f"expects.{part}"] * word_step for part in ("weight", "bias")]
    sections[b"SOUT"] = layer(output[0], output[1], ONE_IN_UNITS)
    body = b"".join(tag + struct.pack("<I", len(data)) + data for tag, data in sections.items())
    return b"SPELTMDL" + struct.pack("<II", 2, zlib.crc32(body)) + body


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", type=Path)
    parser.add_argument("--steps", type=int, default=36_000)
    parser.add_argument("--output", type=Path, default=HERE / "sentences/sentences.model")
    options = parser.parse_args()
    torch.set_num_threads(1)
    options.output.write_bytes(model_file(train(options.lessons, options.steps).state_dict()))


if __name__ == "__main__":
    main()
