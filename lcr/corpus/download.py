"""The corpus files: fetched from their pinned addresses or a mirror, and checked by sum.

Run as `python -m lcr.corpus.download` in the repository's root.
"""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import pooch

from lcr.errors import LcrError

REGISTRY = Path("annotations", "sources.txt")


def fetch(root: Path) -> None:
    """Fill `data/`, from the folder in `LCR_DATA_MIRROR` if that is set."""
    mirror = os.environ.get("LCR_DATA_MIRROR")

    def copy(_url: str, destination: str, _pooch: object) -> None:
        shutil.copyfile(Path(mirror or "", name), destination)

    for name, digest, url in _entries(root):
        target = root / "data" / name
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            pooch.retrieve(url, digest, target.name, target.parent, downloader=copy if mirror else None)
        except (OSError, ValueError) as error:
            raise LcrError(f"{name}: cannot be had from {mirror or url}: {error}") from error


def verify(root: Path) -> None:
    """`dvc repro` accepts altered data in silence, so the first stage calls this."""
    for name, digest, _ in _entries(root):
        path = root / "data" / name
        if not path.is_file() or pooch.file_hash(str(path)) != digest:
            raise LcrError(f"{path}: is missing or altered; run `make data`")


def _entries(root: Path) -> Iterator[list[str]]:
    lines = (root / REGISTRY).read_text(encoding="utf-8").splitlines()
    return (line.split() for line in lines if line and not line.startswith("#"))


if __name__ == "__main__":
    pooch.get_logger().setLevel("WARNING")
    try:
        fetch(Path.cwd())
    except LcrError as problem:
        sys.exit(str(problem))
