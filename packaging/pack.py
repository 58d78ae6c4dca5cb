#!/usr/bin/env python3
"""Packs a built binary as a release archive and as npm packages."""

import argparse
import io
import json
import subprocess
import tarfile
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
NPM_NAME = "spelt-cli"


@dataclass(frozen=True)
class Platform:
    archive: str
    """The runner's OS and architecture, by which the GitHub Action finds its archive."""
    node: str
    """Node's `platform` and `arch`."""


PLATFORMS = {
    "x86_64-unknown-linux-musl": Platform("linux-x64", "linux-x64"),
    "aarch64-unknown-linux-musl": Platform("linux-arm64", "linux-arm64"),
    "x86_64-apple-darwin": Platform("macos-x64", "darwin-x64"),
    "aarch64-apple-darwin": Platform("macos-arm64", "darwin-arm64"),
    "x86_64-pc-windows-msvc": Platform("windows-x64", "win32-x64"),
}


def write_tar(path: Path, folder: str, programs: dict[str, bytes], texts: dict[str, bytes]) -> None:
    """Every package has the README and all the notices."""
    shared = [ROOT / "README.md", *ROOT.glob("LICENSE-*"), *ROOT.glob("data/NOTICES*.md")]
    files = programs | texts | {file.name: file.read_bytes() for file in shared}
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        for name, content in sorted(files.items()):
            entry = tarfile.TarInfo(f"{folder}/{name}")
            entry.size, entry.mode = len(content), 0o755 if name in programs else 0o644
            entry.mtime = int((ROOT / "Cargo.toml").stat().st_mtime)
            archive.addfile(entry, io.BytesIO(content))


def pack_archive(binary: Path, platform: Platform, out: Path) -> None:
    def printed(*arguments: str) -> bytes:
        return subprocess.run([binary, *arguments], check=True, capture_output=True).stdout

    shells = ("bash", "zsh", "fish", "powershell")
    texts = {f"completions/spelt.{shell}": printed("completions", shell) for shell in shells}
    texts["spelt.1"] = printed("man")
    texts["spelt.schema.json"] = (ROOT / "spelt.schema.json").read_bytes()
    name = f"spelt-{platform.archive}"
    write_tar(out / f"{name}.tar.gz", name, {binary.name: binary.read_bytes()}, texts)


def pack_npm(binary: Path, platform: Platform, out: Path) -> None:
    """npm installs only the optional dependency whose `os` and `cpu` fit, and runs no script."""
    crate = tomllib.loads((ROOT / "Cargo.toml").read_text("utf-8"))["package"]
    version = crate["version"]

    def pack(name: str, program: Path, **fields: Any) -> None:
        shared = {key: crate[key] for key in ("version", "description", "license", "keywords")}
        manifest = json.dumps({"name": name} | shared | fields, indent=2).encode()
        programs = {program.name: program.read_bytes()}
        write_tar(out / f"{name}-{version}.tgz", "package", programs, {"package.json": manifest})

    system, cpu = platform.node.split("-")
    pack(f"{NPM_NAME}-{platform.node}", binary, os=[system], cpu=[cpu], preferUnplugged=True)
    binaries = {f"{NPM_NAME}-{other.node}": version for other in PLATFORMS.values()}
    launcher = ROOT / "packaging/launcher.js"
    pack(NPM_NAME, launcher, bin={"spelt": launcher.name}, optionalDependencies=binaries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("target", choices=PLATFORMS)
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    for pack in (pack_archive, pack_npm):
        pack(options.binary.resolve(), PLATFORMS[options.target], options.out)


if __name__ == "__main__":
    main()
