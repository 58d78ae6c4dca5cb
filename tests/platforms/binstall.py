"""Holds a crate's metadata for cargo-binstall to the archives that a release has."""

import sys
import tomllib
from pathlib import Path

from pack import PLATFORMS

manifest, url = sys.argv[1:]
crate = tomllib.loads(Path(manifest).read_text("utf-8"))["package"]
overrides = crate["metadata"]["binstall"]["overrides"]
assert crate["repository"] == url
assert overrides.keys() == PLATFORMS.keys()
for target, platform in PLATFORMS.items():
    name = f"spelt-{platform.archive}"
    assert overrides[target] == {
        "pkg-url": f"{{ repo }}/releases/download/v{{ version }}/{name}.tar.gz",
        "bin-dir": f"{name}/{{ bin }}{{ binary-ext }}",
        "pkg-fmt": "tgz",
    }
