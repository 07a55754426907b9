"""The judge of names that ships. It reads no vectors, so every model of ours shares it."""

from functools import cache
from pathlib import Path

from lcr.names.judge import NameJudge

FOLDER = Path(__file__).with_name("identities")


@cache
def shipped_judge() -> NameJudge:
    return NameJudge.decoded(*((FOLDER / name).read_bytes() for name in ("weights.json", "first_names.txt")))
