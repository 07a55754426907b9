"""Bytes to text, within limits."""

import re
import unicodedata
from pathlib import Path

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding

from lcr.errors import LcrError, broken_line

MEGABYTE = 2**20
LARGEST_FILE = 200 * MEGABYTE
LONGEST_TEXT = 20_000_000

# Those that are no blanks.
CONTROLS = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff]")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_MOST_BINARY = 0.02
# An accent or a quotation mark in UTF-8, which no text in a one-byte encoding has.
_UTF_8 = re.compile(rb"\xc3[\xa0-\xbf]|\xe2\x80[\x90-\xa6]")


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


def decode(data: bytes, file: object, declares: bool = False) -> str:
    """XML and HTML `declares` its encoding. Valid UTF-8 comes first, since editors leave the declaration."""
    # Left free to choose among all encodings, the library misreads French Windows-1252.
    declared = any_specified_encoding(data) if declares else None
    other = declared if declared and not declared.startswith(("utf", "ascii", "latin_1")) else "cp1252"
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", other], threshold=10)
    # On a short text it may rank `Ã©` above `é`, though nothing is valid UTF-8 by accident.
    match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    is_unicode = match is not None and any(name[:3] == "utf" for name in match.could_be_from_charset)
    if not is_unicode and (match is None or other == "cp1252") and _UTF_8.search(data):
        _refuse_damaged(data, file)
    if match is None or len(_BINARY.findall(text := str(match))) > 2 + _MOST_BINARY * len(text):
        raise LcrError(f"{file}: not text in UTF-8, UTF-16 or Windows-1252 (is it a binary file?)")
    return text


def _refuse_damaged(data: bytes, file: object) -> None:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        problem = (
            f"the byte {data[error.start]:#x} is not UTF-8, as the rest is; mend it, or save the file again"
        )
        if b"\x00" not in data:
            raise broken_line(file, data.count(b"\n", 0, error.start) + 1, problem) from error


def normalised(text: str) -> str:
    """With LF line ends and composed accents."""
    return unicodedata.normalize("NFC", text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def one_line(words: str) -> str:
    """Without the control characters that come with pasted text."""
    return " ".join(CONTROLS.sub("", words).split())


def read_text(path: Path) -> str:
    return normalised(decode(read_bytes(path), path))


def check_length(text: str, file: object) -> None:
    if len(text) > LONGEST_TEXT:
        raise LcrError(f"{file}: longer than the limit of {LONGEST_TEXT:,} characters")
