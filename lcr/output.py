"""Writing so that an output appears whole or not at all."""

import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lcr.errors import LcrError


def check_writable(folder: Path) -> None:
    """Fail now, not after an hour's work. Creates nothing that stays."""
    with _reported(folder):
        existing = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
        os.rmdir(tempfile.mkdtemp(prefix=".lcr-", dir=existing))


def write_files(files: dict[Path, bytes]) -> None:
    """All are written in full before any takes its name."""
    partials = {path: _beside(path) for path in files}
    with _reported(next(iter(files))):
        try:
            for path, partial in partials.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                partial.write_bytes(files[path])
            for path, partial in partials.items():
                partial.replace(path)
        finally:
            for partial in partials.values():
                partial.unlink(missing_ok=True)


def write_folder(folder: Path, files: dict[str, bytes], carried: dict[str, Path] | None = None) -> None:
    """Replace `folder` with one that holds `files`, and copies of `carried` under the names given."""
    partial, previous = _beside(folder), _beside(folder)
    with _reported(folder):
        try:
            partial.mkdir(parents=True)
            for name, data in files.items():
                (partial / name).write_bytes(data)
            for name, source in (carried or {}).items():
                if source.is_dir() and not source.is_symlink():
                    shutil.copytree(source, partial / name, symlinks=True)
                else:
                    shutil.copy2(source, partial / name, follow_symlinks=False)
            if folder.exists():
                folder.rename(previous)
            partial.rename(folder)
        finally:
            if previous.exists() and not folder.exists():
                previous.rename(folder)
            for leftover in (partial, previous):
                shutil.rmtree(leftover, ignore_errors=True)


def _beside(path: Path) -> Path:
    return path.absolute().with_name(f".lcr-{uuid.uuid4().hex}")


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LcrError(f"{path}: cannot be written ({error.strerror or error})") from error
