import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

import lcr
from lcr.app import jobs, workbench
from lcr.formats.writing import locked, write_folder
from tests.support import FORMAT_1, written

# Dies with no clean-up just before its Nth change to the disk.
DOOMED = """
import itertools, os, sys
from pathlib import Path
from lcr.formats.writing import write_folder

folder, steps = Path(sys.argv[1]), itertools.count(1)
files = {path.name: path.read_bytes() + b"\\n" for path in folder.glob("*.*")}
changes = ("os.rename", "os.remove", "os.rmdir", "os.mkdir", "shutil.copyfile")
sys.addaudithook(lambda event, _: event in changes and next(steps) == int(sys.argv[2]) and os._exit(9))
write_folder(folder, files, lambda: {"notes": folder / "notes"})
"""


def result_with_notes(out):
    folder = shutil.copytree(FORMAT_1 / "result", out / "book")
    written(folder / "notes" / "mine.md", "mine")
    return folder


def test_a_kill_at_any_step_loses_nothing(tmp_path):
    mentions, vanished = lcr.load(FORMAT_1 / "result").mentions, 0
    for step in count(1):
        folder = result_with_notes(tmp_path / str(step))
        if not subprocess.run([sys.executable, "-c", DOOMED, folder, str(step)]).returncode:
            break
        assert step < 50
        vanished += not folder.exists()
        assert lcr.load(folder).mentions == mentions
        assert (folder / "notes" / "mine.md").read_bytes() == b"mine"
        assert len({path.read_bytes().endswith(b"\n\n") for path in folder.glob("*.tsv")}) == 1
        assert list(folder.parent.iterdir()) == [folder]
    assert vanished


def test_a_folder_made_again_after_a_kill_does_not_cost_the_first(tmp_path):
    for step in count(1):
        folder = result_with_notes(tmp_path / str(step))
        assert subprocess.run([sys.executable, "-c", DOOMED, folder, str(step)]).returncode == 9
        if not folder.exists():
            break
    folder.mkdir()
    write_folder(folder, {"a": b""})
    assert (folder.with_name("book.recovered") / "notes" / "mine.md").exists()


def test_writers_take_turns_and_leave_no_lock(tmp_path):
    folder = tmp_path / "book"
    write_folder(folder, {"count": b"0"})

    def add_one(_):
        with locked(folder):
            write_folder(folder, {"count": b"%d" % (int((folder / "count").read_bytes()) + 1)})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_one, range(40)))
    assert (folder / "count").read_bytes() == b"40" and list(tmp_path.iterdir()) == [folder]


def test_a_file_saved_while_the_folder_is_copied_is_kept(tmp_path):
    folder = written(tmp_path / "book" / "early", "").parent

    def to_keep():
        present = {path.name: path for path in folder.iterdir()}
        if "late" not in present:
            written(folder / "late", "")
        return present

    write_folder(folder, {"ours": b""}, to_keep)
    assert sorted(path.name for path in folder.iterdir()) == ["early", "late", "ours"]


def test_loading_a_missing_folder_creates_nothing(tmp_path):
    with pytest.raises(lcr.LcrError, match="not a result folder"):
        lcr.load(tmp_path / "out" / "book")
    assert not any(tmp_path.iterdir())


def test_a_shell_in_the_folder_stays_in_it(tmp_path):
    folder = result_with_notes(tmp_path)
    script = '"$0" -m lcr correct . && cat notes/mine.md && test -f found.json'
    done = subprocess.run(["sh", "-c", script, sys.executable], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.endswith("mine")


def test_a_folder_in_use_stops_the_run_before_the_model(cli, tmp_path, monkeypatch):
    book = written(tmp_path / "book.sacr", "{c Zoé} part.")
    cli("resolve", book, "--gold-chains", "--out", tmp_path)

    def as_on_windows(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "rename", as_on_windows)
    monkeypatch.setattr(jobs, "run", lambda *_: pytest.fail("the model ran"))
    done = cli("resolve", book, "--gold-chains", "--out", tmp_path)
    assert done.code == 1 and "spreadsheet" in done.err and lcr.load(tmp_path / "book").text == "Zoé part."


@pytest.mark.parametrize("step", range(1, 8))
def test_an_interrupted_export_loses_no_edited_figure(tmp_path, monkeypatch, step):
    folder, steps, rename = result_with_notes(tmp_path), count(1), Path.replace
    workbench.export(folder, None, 15, None)
    written(folder / "export" / "network.svg", "mine")

    def interrupted(*paths):
        if next(steps) == step:
            raise KeyboardInterrupt
        return rename(*paths)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        workbench.export(folder, None, 15, None)
    assert b"mine" in [path.read_bytes() for path in (folder / "export").glob("network*.svg")]
