from pathlib import Path

import pytest

from lcr.formats.shelf import as_volumes, books_in, survey
from tests.support import written


def shelved(folder, names):
    for name in names.split():
        written(folder / name, "Il rit.")
    return folder


def names(paths, folder):
    return " ".join(path.relative_to(folder).as_posix() for path in paths)


def test_each_file_is_a_book_or_is_named(tmp_path):
    shelved(
        tmp_path, "a.txt a.sacr b.PDF c.jpg README.txt .d.txt ~$e.txt f.ann f.txt out/run.json out/text.txt"
    )
    shelf = survey(tmp_path)
    assert names(shelf.books, tmp_path) == "a.txt f.ann"
    assert names(sorted(shelf.passed_over), tmp_path) == ".d.txt README.txt a.sacr b.PDF c.jpg out ~$e.txt"
    assert names(books_in(tmp_path, annotated=True), tmp_path) == "a.sacr f.ann"


def test_links_to_folders_are_followed_once(tmp_path):
    shelf = shelved(tmp_path / "shelf", "a.txt")
    shelved(tmp_path, "far/b.txt unrelated.txt")
    for name, target in {"far": "../far", "far2": "../far", "here": ".", "up": "..", "loop": "loop"}.items():
        (shelf / name).symlink_to(target)
    found = survey(shelf)
    assert names(found.books, shelf) == "a.txt far/b.txt"
    assert names(found.passed_over, shelf) == "far2 here loop up"


@pytest.mark.parametrize("order", ["t1.txt T2.txt t10.txt", "t_IV.txt t_V.txt t_IX.txt", "2/b.txt 10/a.txt"])
def test_a_folders_volumes_are_in_natural_order(tmp_path, order):
    assert names(books_in(shelved(tmp_path, order)), tmp_path) == order


@pytest.mark.parametrize(
    ("given", "joined"),
    [
        ("t1.txt t10.txt t2.txt", "t1.txt t2.txt t10.txt"),
        ("t10.txt t1.txt t2.txt", "t1.txt t2.txt t10.txt"),
        ("t2.txt t1.txt", "t2.txt t1.txt"),
        ("1/Préface.txt 1/fin.txt", "1/Préface.txt 1/fin.txt"),
    ],
)
def test_only_a_shells_order_is_put_right(given, joined):
    assert names(as_volumes(list(map(Path, given.split()))), Path()) == joined
