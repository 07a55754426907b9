"""Encoder output on disk, one file a window and layer, so that a stopped run loses seconds."""

import contextlib
import hashlib
import io
import math
import os
import threading
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from lcr.arrays import Vectors
from lcr.errors import LcrError


def cache_root() -> Path:
    """The folder in `LCR_CACHE`, or else the system's place for caches."""
    return Path(os.environ.get("LCR_CACHE") or user_cache_path("lcr", appauthor=False))


@dataclass(frozen=True)
class VectorCache:
    """Keyed by encoder, layer and subwords. A file is an array, then its checksum."""

    folder: Path
    limit_bytes: float = math.inf

    def path(self, encoder: str, layer: int, subwords: Sequence[int]) -> Path:
        key = hashlib.sha256(repr((encoder, layer, list(subwords))).encode()).hexdigest()
        return self.folder / f"{key[:40]}.npy"

    def get(self, path: Path) -> Vectors | None:
        """None for a file that is missing or damaged: a power cut can leave zeros of the right length."""
        try:
            data = path.read_bytes()
        except OSError:
            return None
        if _checksum(path, memoryview(data)[:-4]) != data[-4:]:
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        vectors: Vectors = np.load(io.BytesIO(data), allow_pickle=False)
        return vectors

    def put(self, path: Path, vectors: Vectors) -> None:
        # A full or read-only disk costs the next run time, and must not stop this one.
        with contextlib.suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            partial = path.with_name(f"{path.stem}.{os.getpid()}.{threading.get_ident()}.npy")
            np.save(stream := io.BytesIO(), vectors)
            partial.write_bytes(stream.getvalue() + _checksum(path, stream.getbuffer()))
            partial.replace(path)

    def trim(self) -> None:
        """Delete the least recently used files beyond the limit."""
        room = self.limit_bytes
        with contextlib.suppress(OSError):
            files = [(path.stat(), path) for path in self.folder.glob("*.npy")]
            for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
                room -= status.st_size
                if room < 0:
                    path.unlink()


def _checksum(path: Path, data: memoryview) -> bytes:
    """With the file's name, so that another window's file does not pass."""
    return zlib.crc32(data, zlib.crc32(path.name.encode())).to_bytes(4)


def book_cache() -> VectorCache:
    """For users' books: 4 GB, or the number of gigabytes in `LCR_CACHE_GB`."""
    limit = os.environ.get("LCR_CACHE_GB") or "4"
    try:
        return VectorCache(cache_root() / "books", float(limit) * 1e9)
    except ValueError as error:
        raise LcrError(f"LCR_CACHE_GB is {limit!r}, and must be a number of gigabytes") from error


def corpus_cache() -> VectorCache:
    """For the research pipeline. It has no limit, so that no book pushes the corpus out."""
    return VectorCache(cache_root() / "corpus")
