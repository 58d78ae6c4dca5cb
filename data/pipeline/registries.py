"""Downloads and unpacks packages, from the registries that this machine's tools are set to use."""

import gzip
import html
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

from .sources import Source

# Debian's archive keeps one version of a package, so only these can be held to the lock file.
PINNABLE = ("pypi", "npm", "crate")


class FetchError(Exception):
    """A package could not be downloaded or unpacked."""


@dataclass(frozen=True)
class Package:
    source: Source
    version: str
    root: Path


def read(path: Path) -> bytes:
    """The content of a packaged file, which may be compressed."""
    data = path.read_bytes()
    return gzip.decompress(data) if path.suffix in (".gz", ".dz") else data


def run(*command: str | Path, cwd: Path | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode:
        raise FetchError(f"{command[0]} failed: {done.stderr.strip()[-400:]}")
    return done.stdout


def find(pattern: str, text: str, what: str) -> str:
    match = re.search(pattern, text, re.MULTILINE)
    if not match:
        raise FetchError(f"cannot find {what}")
    return match[1]


@cache
def pypi_index() -> str:
    """pip's help shows the index in force, whether configured or default."""
    usage = run(sys.executable, "-m", "pip", "download", "--help")
    wrapped = find(r"Package\s+Index\s+\(default\s+([^)]+)\)", usage, "pip's index")
    return "".join(wrapped.split()).rstrip("/")


def download_pypi(name: str, version: str | None, into: Path) -> str:
    """Take the source archive from the simple index: `pip download` would run its build script."""
    page = f"{pypi_index()}/{name}/"
    with urlopen(page, timeout=180) as response:
        links = re.findall(r'href="([^"#]+-(\d[\d.]*)\.tar\.gz)["#]', response.read().decode())
    releases = {release: link for link, release in links}
    version = version or max(releases, key=lambda v: list(map(int, v.split("."))), default="")
    if version not in releases:
        raise FetchError(f"no source archive {version}")
    with urlopen(urljoin(page, html.unescape(releases[version])), timeout=180) as response:
        (into / "source.tar.gz").write_bytes(response.read())
    return version


def download_npm(name: str, version: str | None, into: Path) -> str:
    spec = f"{name}@{version or 'latest'}"
    archive = run("npm", "pack", "--silent", "--ignore-scripts", spec, cwd=into).strip()
    return archive.removesuffix(".tgz")[len(name.lstrip("@")) + 1 :]


def download_crate(name: str, version: str | None, into: Path) -> str:
    """`cargo info` leaves the crate in Cargo's cache."""
    info = run("cargo", "info", f"{name}@{version}" if version else name, cwd=into)
    version = find(r"^version: (\S+)", info, "the crate's version")
    home = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    for archive in home.glob(f"registry/cache/*/{name}-{version}.crate"):
        shutil.copy(archive, into)
        return version
    raise FetchError(f"the crate is not in {home}")


def download_deb(name: str, into: Path) -> str:
    run("apt-get", "download", name, cwd=into)
    return run("dpkg-deb", "--field", next(into.glob("*.deb")), "Version").strip()


def unpack(archive: Path, target: Path) -> None:
    """Unpack beside the target and rename, so an interrupted run leaves no half tree."""
    partial = target.with_name(target.name + ".partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir(parents=True)
    if archive.suffix == ".deb":
        run("dpkg-deb", "--extract", archive, partial)
    else:
        run("tar", "--extract", "--no-same-owner", "--file", archive, "--directory", partial)
    partial.rename(target)


class Registries:
    """Fetches each package once into the work folder."""

    def __init__(self, work: Path, locked: dict[str, str]) -> None:
        self._work = work
        self._locked = locked
        self._apt_lock = threading.Lock()
        self._apt_options: list[str] = []

    def fetch(self, source: Source) -> Package:
        wanted = self._locked.get(source.key) if source.registry in PINNABLE else None
        cached = self._work / "downloads" / source.folder
        tree = self._work / "unpacked" / source.folder
        stamp = cached / "version"
        if not stamp.exists() or wanted not in (None, stamp.read_text()):
            shutil.rmtree(cached, ignore_errors=True)
            shutil.rmtree(tree, ignore_errors=True)
            cached.mkdir(parents=True)
            with tempfile.TemporaryDirectory() as scratch:
                version = self._download(source, wanted, Path(scratch))
                shutil.copytree(scratch, cached, dirs_exist_ok=True)
            stamp.write_text(version)
        if not tree.exists():
            unpack(next(path for path in cached.iterdir() if path != stamp), tree)
        top = list(tree.iterdir())
        wrapped = source.registry != "deb" and len(top) == 1
        return Package(source, stamp.read_text(), top[0] if wrapped else tree)

    def _download(self, source: Source, version: str | None, into: Path) -> str:
        match source.registry:
            case "deb":
                return download_deb(source.package, into)
            case "deb-src":
                return self._download_deb_source(source.package, into)
            case "pypi":
                return download_pypi(source.package, version, into)
            case "npm":
                return download_npm(source.package, version, into)
            case _:
                return download_crate(source.package, version, into)

    def _download_deb_source(self, name: str, into: Path) -> str:
        """Keep the upstream archive only, without Debian's patches and bundled components."""
        options = self._apt_source_options()
        run("apt-get", *options, "source", "--download-only", "--only-source", name, cwd=into)
        control = next(into.glob("*.dsc")).read_text(encoding="utf-8")
        upstream = find(r"(\S+\.orig\.tar\.\w+)$", control, "an upstream archive")
        for path in into.iterdir():
            if path.name != upstream:
                path.unlink()
        return find(r"^Version: (\d\S*)", control, "the package's version")

    def _apt_source_options(self) -> list[str]:
        """Index the source packages of apt's Debian mirrors, leaving apt's own state alone."""
        with self._apt_lock:
            if not self._apt_options:
                state = self._work / "apt"
                (state / "lists/partial").mkdir(parents=True, exist_ok=True)
                line = "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)"
                only = ("Origin: Debian", "Identifier: Packages")
                (state / "sources.list").write_text(
                    run("apt-get", "indextargets", "--format", line, *only)
                )
                options = [
                    f"-oDir::Etc::SourceList={state}/sources.list",
                    "-oDir::Etc::SourceParts=-",
                    f"-oDir::State::Lists={state}/lists",
                    f"-oDir::Cache={state}",
                ]
                run("apt-get", *options, "update")
                self._apt_options = options
            return self._apt_options
