"""Folders of CorefUD treebanks, and their documents to learn from and to score on."""

import random
import re
from pathlib import Path
from typing import TypeVar

from lcr.errors import LcrError
from lcr.language import Language
from lcr.papers.mscaw.corefud import read_treebank
from lcr.papers.mscaw.texts import AnnotatedText

Item = TypeVar("Item")


def treebank_files(folder: Path) -> dict[str, dict[str, list[Path]]]:
    """By dataset and part. A file is for training unless its name ends in `dev` or `test`."""
    groups: dict[str, dict[str, list[Path]]] = {}
    for path in sorted(folder.rglob("[!.]*")):
        if path.suffix.lower() in (".conllu", ".conll"):
            home = path.parent.parent if path.parent.name == "train" else path.parent
            ending = re.split(r"[-_.]", path.stem.lower())[-1]
            parts = groups.setdefault(path.stem.rpartition("-corefud-")[0] or home.name, {})
            parts.setdefault(ending if ending in ("dev", "test") else "train", []).append(path)
    return groups


def labelled_texts(folder: Path, language: Language) -> tuple[list[AnnotatedText], list[AnnotatedText]]:
    """The training and `dev` documents of all its datasets, each once."""
    found: dict[str, dict[tuple[str, ...], AnnotatedText]] = {"train": {}, "dev": {}}
    for parts in treebank_files(folder).values():
        for part, texts in found.items():
            for path in parts.get(part, []):
                read = read_treebank(path, language)
                if not any(text.mentions for text in read):
                    raise LcrError(f"{path}: has no mention in an Entity attribute")
                texts |= {tuple(text.words.forms): text for text in read}
    return [text for words, text in found["train"].items() if words not in found["dev"]], list(
        found["dev"].values()
    )


def split(train: list[Item], dev: list[Item], share: float) -> tuple[list[Item], list[Item]]:
    """What to learn from and what to score on. With only one of the two, a share of it is set aside."""
    return (train, dev) if train and dev else set_aside(train or dev, share)


def set_aside(items: list[Item], share: float) -> tuple[list[Item], list[Item]]:
    """The rest, and a share that is the same on every run and holds one item at least."""
    chosen = set(random.Random(0).sample(range(len(items)), max(1, round(share * len(items)))))
    return [item for i, item in enumerate(items) if i not in chosen], [items[i] for i in sorted(chosen)]
