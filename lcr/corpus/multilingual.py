"""The multilingual datasets, each cut into training, validation and test documents."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from lcr.errors import LcrError
from lcr.mscaw.corefud import read_treebank
from lcr.mscaw.texts import AnnotatedText

Item = TypeVar("Item")


@dataclass(frozen=True)
class Dataset:
    """`name` starts with the language's code, as in `en_gum`."""

    name: str
    train: list[AnnotatedText]
    test: list[AnnotatedText]


def datasets(folder: Path, test_share: float) -> Iterator[Dataset]:
    """Each subfolder is a dataset, laid out as in CorefUD or as in `data/multilingual`.

    With training files, `dev` is the test set, as in the paper. Without, `dev` is the training set, and
    gives up `test_share` of its documents if there is no `test` either.
    """
    files = sorted(path for path in folder.rglob("*") if path.suffix in (".conllu", ".conll"))
    groups: dict[str, dict[str, list[Path]]] = {}
    for path in files:
        name, _, part = path.stem.rpartition("-corefud-")
        home, part = (path.parent.parent, "train") if path.parent.name == "train" else (path.parent, part)
        groups.setdefault(name or home.name, {}).setdefault(part, []).append(path)
    if not groups:
        raise LcrError(f"{folder}: has no CorefUD file")
    for name, parts in sorted(groups.items()):
        if "dev" not in parts:
            raise LcrError(f"{folder}: {name} has no dev file")
        dev = _read(parts["dev"])
        if "train" in parts:
            yield Dataset(name, _read(parts["train"]), dev)
        elif "test" in parts:
            yield Dataset(name, dev, _read(parts["test"]))
        else:
            yield Dataset(name, *set_aside(dev, test_share))


def set_aside(items: list[Item], share: float) -> tuple[list[Item], list[Item]]:
    """The rest, and a share that is the same on every run and holds one item at least."""
    chosen = set(random.Random(0).sample(range(len(items)), max(1, round(share * len(items)))))
    return [item for i, item in enumerate(items) if i not in chosen], [items[i] for i in sorted(chosen)]


def _read(paths: list[Path]) -> list[AnnotatedText]:
    return [text for path in paths for text in read_treebank(path)]
