"""Bytes to text, within limits."""

import re
import unicodedata
from pathlib import Path

from charset_normalizer import from_bytes
from ftfy import fix_encoding

from lcr.errors import LcrError

MEGABYTE = 2**20
LARGEST_FILE = 200 * MEGABYTE
LONGEST_TEXT = 20_000_000

CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = path.stat().st_size > LARGEST_FILE
            data = b"" if too_large else file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise LcrError(f"{path}: cannot be read ({error.strerror})") from error
    if too_large or len(data) > LARGEST_FILE:
        raise LcrError(f"{path}: larger than the limit of {LARGEST_FILE // MEGABYTE} MB")
    return data


def decode(data: bytes, file: object) -> str:
    # Left free to choose among all encodings, the library misreads French Windows-1252.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10)
    # On a short text it may rank `Ã©` above `é`, though nothing is valid UTF-8 by accident.
    match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    text = str(match)
    if match is None or _BINARY.search(text):
        raise LcrError(f"{file}: not text in UTF-8, UTF-16 or Windows-1252 (is it a binary file?)")
    # One stray byte makes UTF-8 pass for Windows-1252.
    return fix_encoding(text) if match.encoding == "cp1252" else text


def normalised(text: str) -> str:
    """With LF line ends and composed accents."""
    return unicodedata.normalize("NFC", text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def one_line(words: str) -> str:
    """Without the control characters that come with pasted text."""
    return " ".join(CONTROLS.sub(" ", words).split())


def read_text(path: Path) -> str:
    return normalised(decode(read_bytes(path), path))


def check_length(text: str, file: object) -> None:
    if len(text) > LONGEST_TEXT:
        raise LcrError(f"{file}: longer than the limit of {LONGEST_TEXT:,} characters")
