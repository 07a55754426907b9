"""What a new run does to an earlier result. Annotated books need no model, so most of these use one."""

import json
import shutil

import pytest

import lcr
from lcr.app import jobs
from lcr.formats.writing import digest
from tests.support import FORMAT_1, STORIES, TINY_MODEL, table, written

BOOK = "{M1 Jeanne} rit. {M1 Elle} salue {M2 Paul}."


def cast_list(name):
    return f"nom;alias\n{name};Jeanne\n".encode()


@pytest.fixture
def book(tmp_path):
    return written(tmp_path / "shelf" / "book.sacr", BOOK)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "out" / "book"


@pytest.fixture
def resolve(cli, folder):
    return lambda *arguments: cli("resolve", *arguments, "--gold-chains", "--out", folder.parent)


@pytest.fixture
def cast(tmp_path):
    return written(tmp_path / "mine.csv", cast_list("Jeanne Roux"))


def heroine(folder):
    return lcr.load(folder).characters[0].name


def results(out):
    return {path.name: lcr.load(path).text for path in out.iterdir() if path.is_dir()}


def test_a_plain_rerun_applies_the_kept_list(resolve, book, folder, cast):
    resolve(book, "--cast", cast)
    written(cast, cast_list("Autre"))
    assert "mine.csv now differs" in resolve(book).err
    cast.unlink()
    written(book, book.read_bytes() + b" Fin.")
    assert "applied again" in resolve(book).err
    assert heroine(folder) == "Jeanne Roux" and lcr.load(folder).text.endswith("Fin.")
    assert [path.name for path in folder.glob("*.csv")] == ["cast.csv"]


def test_the_kept_list_may_be_edited_and_a_folder_run_follows_it(resolve, book, folder, cast):
    resolve(book, "--cast", cast)
    assert "1 skipped" in resolve(book.parent).out
    written(folder / "cast.csv", cast_list("Jeanne Leroux"))
    assert "1 resolved" in resolve(book.parent).out and heroine(folder) == "Jeanne Leroux"
    assert "1 resolved" in resolve(book.parent, "--no-cast").out and heroine(folder) == "Jeanne"


def test_no_list_is_destroyed_by_the_next(resolve, book, folder, cast):
    resolve(book, "--cast", cast)
    resolve(book, "--cast", written(cast, cast_list("Autre")))
    assert "cast.previous-2.csv" in resolve(book, "--no-cast").err
    resolve(book)
    assert heroine(folder) == "Jeanne"
    assert {path.read_bytes() for path in folder.glob("*.csv")} == {
        cast_list("Jeanne Roux"),
        cast_list("Autre"),
    }


def test_a_list_that_lives_in_the_folder_stays_the_users(resolve, book, folder, cast, monkeypatch):
    resolve(book)
    monkeypatch.chdir(folder)
    resolve(book, "--cast", written(folder / "cast.csv", cast_list("Un")).name)
    written(folder / "cast.csv", cast_list("Deux"))
    resolve(book)
    assert table("characters.tsv").name[0] == "Deux"
    resolve(book, "--cast", cast)
    resolve(book)
    assert heroine(folder) == "Jeanne Roux" and (folder / "cast.csv").read_bytes() == cast_list("Deux")


def test_an_edited_characters_table_goes_on_applying(resolve, book, folder):
    resolve(book)
    path = folder / "characters.tsv"
    resolve(book, "--cast", written(path, path.read_bytes().replace(b"\tJeanne\t", b"\tJanou\t", 1)))
    assert len(resolve(book).err.splitlines()) == 1 and heroine(folder) == "Janou"


def test_a_deleted_list_stops_the_run(resolve, book, folder, cast):
    resolve(book, "--cast", cast)
    (folder / "cast.csv").unlink(), cast.unlink()
    done = resolve(book)
    assert done.code and "--no-cast" in done.err and heroine(folder) == "Jeanne Roux"
    resolve(book, "--no-cast")
    assert heroine(folder) == "Jeanne" and table(folder / "characters.previous.tsv").name[0] == "Jeanne Roux"


@pytest.mark.parametrize("now_at", ["mine.csv", "out/moulin/characters.edited.tsv", "nowhere.csv"])
def test_a_format_1_folders_corrections_are_not_undone(resolve, tmp_path, cast, now_at):
    folder = shutil.copytree(FORMAT_1 / "result", tmp_path / "out" / "moulin")
    run = json.loads((folder / "run.json").read_bytes())
    run["parameters"]["cast"] = {"file": str(cast), "sha256": digest(cast.read_bytes())}
    written(folder / "run.json", json.dumps(run))
    cast.rename(tmp_path / now_at)
    done = resolve(STORIES / "moulin.sacr")
    if now_at == "nowhere.csv":
        assert done.code and "mine.csv" in done.err and lcr.load(folder).run == run
    else:
        assert "Jeanne Roux" in table(folder / "characters.tsv").name.tolist()


def test_python_keeps_the_list_too(tmp_path, cast):
    def corrected(**options):
        options |= {"out": tmp_path, "model": TINY_MODEL, "gold_mentions": True, "progress": False}
        return "Jeanne Roux" in [c.name for c in lcr.resolve(STORIES / "moulin.sacr", **options).characters]

    assert corrected(cast=cast) and corrected()
    assert not corrected(no_cast=True) and not corrected()


def test_other_inputs_never_replace_a_result(resolve, book, folder, tmp_path):
    second, third = (written(book.with_name(f"{n}.sacr"), f"{{c {n}}} dort.") for n in ("Luc", "Max"))
    namesake = written(tmp_path / "far" / "book.sacr", "{c Zoé} part.")
    runs = [(book, second, "--join"), (book,), (book, second, third, "--join"), (namesake,)]
    for arguments in runs:
        resolve(*arguments)
    before = results(folder.parent)
    assert len(set(before.values())) == 4 and before["book"].endswith("Luc dort.")
    for arguments in reversed(runs):
        assert resolve(*arguments).code == 0 and results(folder.parent) == before


def test_a_corrected_copy_and_its_book_have_a_folder_each(cli, resolve, book, folder):
    resolve(book)
    text = written(book.with_suffix(".txt"), "Jeanne rit.")
    assert "book is another's" in cli("resolve", text, "--model", TINY_MODEL, "--out", folder.parent).err
    assert len(results(folder.parent)) == 2 and len(lcr.load(folder).mentions) == 3


def test_moved_books_find_their_folders_and_lists(resolve, book, folder, cast, tmp_path):
    resolve(written(tmp_path / "far" / "book.sacr", "{c Zoé} part."))
    resolve(book, "--cast", cast)
    assert "1 skipped" in resolve(book.parent.rename(tmp_path / "moved")).out
    assert len(results(folder.parent)) == 2


def meanwhile(monkeypatch, other_run):
    """Lets `other_run` finish while the next run's model is at work."""
    run = jobs.run

    def overtaken(*arguments):
        monkeypatch.setattr(jobs, "run", run)
        other_run()
        return run(*arguments)

    monkeypatch.setattr(jobs, "run", overtaken)


def test_a_slow_run_does_not_undo_a_quick_ones_corrections(resolve, book, folder, cast, monkeypatch):
    meanwhile(monkeypatch, lambda: resolve(book, "--cast", cast))
    assert resolve(book).code == 0 and heroine(folder) == "Jeanne Roux"


def test_namesakes_run_at_once_get_a_folder_each(resolve, book, folder, tmp_path, monkeypatch):
    meanwhile(monkeypatch, lambda: resolve(written(tmp_path / "book.sacr", "{c Zoé} part.")))
    assert resolve(book).code == 0 and len(set(results(folder.parent).values())) == 2


def test_a_linked_folder_stays_a_link(resolve, book, folder, cast, tmp_path):
    resolve(book)
    folder.symlink_to(folder.rename(tmp_path / "disk"))
    resolve(book, "--cast", cast)
    assert folder.is_symlink() and heroine(tmp_path / "disk") == "Jeanne Roux"


@pytest.mark.parametrize("target", ["book", "/no/such/disk"])
def test_a_link_that_leads_nowhere_is_left_alone(resolve, book, folder, target):
    folder.parent.mkdir()
    folder.symlink_to(target)
    assert resolve(book).code == 0 and folder.is_symlink() and len(results(folder.parent)) == 1


def test_what_the_first_release_left_when_killed_is_recovered(resolve, book, folder):
    resolve(book)
    written(folder / "notes.md", "mine")
    folder.rename(folder.with_name(".lcr-" + "0" * 32))
    resolve(book)
    assert (folder / "notes.md").exists() and list(folder.parent.iterdir()) == [folder]


def test_another_shelfs_table_is_kept(resolve, book, folder, tmp_path):
    resolve(book.parent), resolve(book.parent)
    resolve(written(tmp_path / "far" / "other.sacr", BOOK).parent)
    tables = {path.name: table(path).folder.tolist() for path in folder.parent.glob("*.tsv")}
    assert tables == {"books.previous.tsv": ["book"], "books.tsv": ["other"]}
