#!/usr/bin/env python3
"""Download the packages in sources.toml, prepare them, and train data/english.model."""

import argparse
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pipeline import lexicon, notices, projects, prose, sources, sphinx
from pipeline.registries import FetchError, Package, Registries

DATA = Path(__file__).resolve().parent
LOCK = DATA / "sources.lock"
PARALLEL_DOWNLOADS = 4
# As many as keep the packaged crate under the registry's limit of 10 MiB.
NGRAMS = 2_200_000

Arguments = list[str | Path]


def training_steps(prepared: Path, unfitted: Path) -> list[Arguments]:
    """The fit comes apart, since the errors known in its projects must teach nothing else."""
    errors: Arguments = ["--errors", prepared / "errors.tsv", DATA / "confusions.txt"]
    build: Arguments = [
        *("--corpus", prepared / "technical"),
        *("--general", prepared / "general"),
        *("--arpa", prepared / "general.arpa"),
        "--vocab",
        *sorted((prepared / "vocab").iterdir()),
        *errors,
        *("--pronunciations", prepared / "pronunciations.txt"),
        *("--ngrams", str(NGRAMS)),
        *("--output", unfitted),
    ]
    fit: Arguments = [
        *("--refit", unfitted),
        *errors,
        DATA / "known-errors.txt",
        *("--fit", prepared / "fit"),
        *("--output", DATA / "english.model"),
    ]
    return [build, fit]


def report(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def fetch_all(registries: Registries) -> list[Package]:
    """Try every package before giving up, so that one run names all that are missing."""
    listed = sources.load(DATA / "sources.toml")
    packages = []
    with ThreadPoolExecutor(PARALLEL_DOWNLOADS) as pool:
        fetches = [pool.submit(registries.fetch, source) for source in listed]
        for number, (source, fetch) in enumerate(zip(listed, fetches, strict=True), 1):
            try:
                packages.append(fetch.result())
                report(f"fetched {number}/{len(listed)} {source.key}")
            except (FetchError, OSError) as error:
                report(f"error: {source.key}: {error}")
    if len(packages) < len(listed):
        raise FetchError(f"{len(listed) - len(packages)} packages could not be fetched")
    return packages


def prepare(packages: list[Package], out: Path) -> None:
    lists = {p.source.package: p for p in packages if p.source.role == "lexicon"}
    lexicon.prepare(lists, out)
    speech_model = next(lists["pocketsphinx-en-us"].root.rglob("en-us.lm.bin"))
    sphinx.convert(speech_model, out / "general.arpa")

    # Projects to fit on come last, so that they can leave out all that was trained on.
    seen: set[int] = set()
    for package in sorted(packages, key=lambda package: package.source.role == "fit"):
        source = package.source
        folder = out / source.role / source.folder
        match source.role:
            case "general":
                prose.prepare(package, out)
            case "technical":
                projects.write(projects.technical_files(package, seen), folder)
            case "fit":
                projects.write(projects.fit_files(package, seen), folder)
            case _:
                continue
        report(
            f"prepared {source.key}" if folder.exists() else f"warning: {source.key} gave no text"
        )


def rebuild(work: Path, *, train: bool) -> int:
    packages = fetch_all(Registries(work, sources.read_lock(LOCK)))
    licences = notices.render((p.source.key, notices.notice(p)) for p in packages)

    prepared, partial = work / "prepared", work / "prepared.partial"
    shutil.rmtree(partial, ignore_errors=True)
    prepare(packages, partial)
    shutil.rmtree(prepared, ignore_errors=True)
    partial.rename(prepared)

    sources.write_lock(LOCK, {package.source.key: package.version for package in packages})
    (DATA / "NOTICES.md").write_text(licences, encoding="utf-8")
    if not train:
        return 0
    # Wider vector instructions make it twice as quick, and change no result.
    native = os.environ | {
        "RUSTFLAGS": "-C target-cpu=native",
        "CARGO_TARGET_DIR": str(work / "build"),
    }
    for arguments in training_steps(prepared, work / "unfitted.model"):
        command = ["cargo", "run", "--release", "--", "train", *arguments]
        if status := subprocess.run(command, cwd=DATA.parent, env=native, check=False).returncode:
            return status
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--work",
        type=Path,
        default=DATA.parent / "target/data",
        metavar="DIR",
        help="folder for downloads and prepared data (default: target/data)",
    )
    parser.add_argument("--prepare-only", action="store_true", help="stop before training")
    options = parser.parse_args()
    try:
        return rebuild(options.work.resolve(), train=not options.prepare_only)
    except (FetchError, OSError, ValueError) as error:
        report(f"error: {error}")
        return 1


if __name__ == "__main__":
    sys.exit(main())
