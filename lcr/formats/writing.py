"""Writing so that an output appears whole or not at all, whatever else runs and wherever a run is killed."""

import errno
import hashlib
import json
import os
import shutil
import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock

from lcr.errors import LcrError

_ATTEMPTS = 5
_STAYING = ".lcr-staying"


def check_writable(folder: Path) -> None:
    """Fail now, not after an hour's work. Creates nothing that stays."""
    with _reported(folder):
        existing = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
        os.rmdir(tempfile.mkdtemp(prefix=".lcr-", dir=existing))


def check_replaceable(folder: Path) -> None:
    """Windows renames no folder while a program holds one of its files."""
    if (real := real_path(folder)).is_dir():
        with locked(folder):
            try:
                _set_aside(folder)
            finally:
                _recover(real)


def real_path(path: Path) -> Path:
    """Unlike `Path.resolve`, it does not raise on a loop of links."""
    return Path(os.path.realpath(path))


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def free_path(path: Path, mark: str) -> Path:
    """`NAME.mark.EXT`, or else `NAME.mark-2.EXT` and so on."""
    marks = (f".{mark}-{number}" if number > 1 else f".{mark}" for number in count(1))
    return next(free for mark in marks if not os.path.lexists(free := path.with_stem(path.stem + mark)))


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other runs off a file or folder, and first repairs what a killed one left. It may be nested."""
    real = real_path(path)
    lock = FileLock(_hidden(real, "lock"), is_singleton=True)
    with _reported(path):
        real.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    try:
        with _reported(path):
            _recover(real)
        yield
    finally:
        # Removed while held: filelock makes whoever waits on it start again. On Windows it removes it itself.
        if lock.lock_counter == 1:
            with suppress(OSError):
                os.unlink(lock.lock_file)
        lock.release()


@contextmanager
def steady(folder: Path) -> Iterator[None]:
    """As `locked`, for a reader, who creates no folder and may have no right to write."""
    with ExitStack() as stack:
        if os.access(real_path(folder).parent, os.W_OK):
            with suppress(LcrError):
                stack.enter_context(locked(folder))
        yield


def was_interrupted(folder: Path) -> bool:
    """Whether the folder is set aside, by a run that is replacing it or that was killed doing so."""
    return os.path.lexists(_hidden(real_path(folder), "old"))


def write_files(files: dict[Path, bytes]) -> None:
    """All are written in full before any takes its name, which they do in order. A link stays a link."""
    partials = {path: real_path(path).with_name(f".lcr-{uuid.uuid4().hex}") for path in files}
    with _reported(next(iter(files))):
        try:
            for path, partial in partials.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                partial.write_bytes(files[path])
            for path, partial in partials.items():
                partial.replace(real_path(path))
        finally:
            for partial in partials.values():
                partial.unlink(missing_ok=True)


def write_folder(
    folder: Path, files: dict[str, bytes], to_keep: Callable[[], dict[str, Path]] = dict
) -> dict[str, Path]:
    """Make `folder`, or what it links to, hold `files`. It is out of sight while they change.

    `to_keep` lists what stays of the present one, by new name. Its answer is returned.
    The folder itself is not replaced, so a shell that is in it stays there.
    """
    real = real_path(folder)
    new, old = _hidden(real, "new"), _hidden(real, "old")
    with locked(folder), _reported(folder):
        for _ in range(_ATTEMPTS):
            try:
                before, kept = _listing(real), to_keep()
                _fill(new, files, {name: path for name, path in kept.items() if name != path.name})
                if not real.exists():
                    new.rename(real)
                    return kept
                staying = [name for name, path in kept.items() if name == path.name]
                (new / _STAYING).write_text(json.dumps(staying), encoding="ascii")
                _set_aside(folder)
                # If its user saved a file meanwhile, `kept` lacks it.
                if _listing(old) == before:
                    new.rename(_hidden(real, "ready"))
                    return kept
            finally:
                _recover(real)
    raise LcrError(f"{folder}: cannot be replaced, since another program keeps writing in it")


def _set_aside(folder: Path) -> None:
    real = real_path(folder)
    try:
        if not os.access(real, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
        real.rename(_hidden(real, "old"))
    except OSError as error:
        raise LcrError(
            f"{folder}: cannot be written again ({error.strerror}); "
            "if a spreadsheet or another program has it or one of its files open, close that first"
        ) from error


def _fill(folder: Path, files: dict[str, bytes], kept: dict[str, Path]) -> None:
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    for name, source in kept.items():
        if source.is_dir() and not source.is_symlink():
            shutil.copytree(source, folder / name, symlinks=True)
        else:
            shutil.copy2(source, folder / name, follow_symlinks=False)


def _recover(folder: Path) -> None:
    """Once the new files are `ready` the change goes through. Until then `old` is as it was."""
    new, ready, old = (_hidden(folder, role) for role in ("new", "ready", "old"))
    if ready.exists() and old.exists():
        if (ready / _STAYING).exists():
            staying = set(json.loads((ready / _STAYING).read_bytes()))
            for path in [path for path in old.iterdir() if path.name not in staying]:
                _remove(path)
            (ready / _STAYING).unlink()
        for path in list(ready.iterdir()):
            path.replace(old / path.name)
    _remove(ready)
    if old.exists():
        old.rename(free_path(folder, "recovered") if os.path.lexists(folder) else folder)
    _remove(new)


def _remove(path: Path) -> None:
    """A read-only folder cannot be emptied, nor on Windows a read-only file removed."""
    if path.is_dir() and not path.is_symlink():
        path.chmod(0o700)
        for inner in list(path.iterdir()):
            _remove(inner)
        path.rmdir()
    elif os.path.lexists(path):
        if os.name == "nt":
            path.chmod(0o600)
        path.unlink()


def _listing(folder: Path) -> dict[Path, tuple[int, int]]:
    states = {path.relative_to(folder): path.lstat() for path in folder.rglob("*")}
    return {path: (state.st_size, state.st_mtime_ns) for path, state in states.items()}


def _hidden(path: Path, role: str) -> Path:
    """The same for every run, and short however long the name is."""
    return path.parent / f".lcr-{digest(os.fsencode(path.name))[:16]}.{role}"


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LcrError(f"{path}: cannot be written ({error.strerror or error})") from error
