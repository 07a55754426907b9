import json
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest
from dask.system import CPU_COUNT

import lcr
from lcr.formats import reading
from tests.support import FRENCH, STORIES, STORY, TINY_MODEL, table, tei, written

TEXT = STORY.read_text(encoding="utf-8")
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def shelf(tmp_path):
    folder = tmp_path / "shelf"
    written(folder / "a" / "roman.txt", TEXT)
    written(
        folder / "b" / "roman.xml", tei(f"<p>{reading.read(STORIES / 'diligence.sacr', FRENCH).text}</p>")
    )
    written(folder / "broken.epub", "no zip")
    return folder


def test_a_folder_of_books(story, cli, shelf, tmp_path):
    out = tmp_path / "out"
    done = cli("resolve", shelf, "--out", out)
    assert done.code == 1 and "broken.epub" in done.err
    books = table(out / "books.tsv")
    assert books.outcome.tolist() == ["resolved", "resolved", "failed"]
    first, second, _ = books.to_dict("records")
    assert first["folder"] != second["folder"]
    assert (second["title"], second["author"], second["date"]) == ("Le Phare", "Anonyme", "1880")
    assert int(first["mentions_narrator"]) == 0 < int(second["mentions_narrator"])
    groups = ("male", "female", "unknown", "plural", "narrator")
    assert sum(int(first[f"mentions_{group}"]) for group in groups) == len(story.mentions)

    cli("resolve", shelf, "--out", out)
    again = table(out / "books.tsv")
    assert again.outcome.tolist() == ["skipped", "skipped", "failed"]
    assert again.drop(columns="outcome").equals(books.drop(columns="outcome"))


def test_a_changed_book_is_not_skipped_and_an_edited_table_is_kept(cli, shelf, tmp_path):
    out = tmp_path / "out"
    cli("resolve", shelf, "--out", out, "--model", TINY_MODEL)
    written(shelf / "a" / "roman.txt", TEXT + "\nFin.")
    written(out / "books.tsv", "mine")
    cli("resolve", shelf, "--out", out, "--model", TINY_MODEL)
    assert table(out / "books.tsv").outcome.tolist() == ["resolved", "skipped", "failed"]
    assert (out / "books.edited.tsv").read_bytes() == b"mine"


def wait_for(condition):
    deadline = time.monotonic() + 180
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value


def contents(out):
    return {
        p.relative_to(out): p.read_bytes() for p in out.rglob("*") if p.is_file() and p.name != "run.json"
    }


@pytest.fixture
def start(tmp_path):
    """Starts a Python module, which is stopped when the test ends."""
    with ExitStack() as stack:

        def started(*command):
            process = stack.enter_context(subprocess.Popen([sys.executable, "-m", *command], cwd=tmp_path))
            stack.callback(process.terminate)
            return process

        yield started


@pytest.fixture
def address(start, tmp_path):
    record = tmp_path / "scheduler.json"
    start("dask", "scheduler", "--port", "0", "--scheduler-file", record, *LOOPBACK)
    return json.loads(wait_for(lambda: record.exists() and record.read_bytes()))["address"]


def test_dask_gives_the_same_results_when_a_worker_is_killed(cli, start, address, tmp_path, monkeypatch):
    shelf = tmp_path / "shelf"
    for name in ("Marguerite", "Jeanne", "Louise"):
        written(shelf / f"{name}.txt", TEXT.replace("Marguerite", name) * 12)
    arguments = ["resolve", shelf, "--model", TINY_MODEL, "--out"]
    assert cli(*arguments, tmp_path / "alone").code == 0

    def worker(cache):
        monkeypatch.setenv("LCR_CACHE", str(tmp_path / cache))
        return start("dask", "worker", address, "--no-nanny", "--nthreads", "1", *LOOPBACK)

    doomed = worker("doomed")
    client = start("lcr", *arguments, tmp_path / "cluster", "--scheduler", address)
    wait_for(lambda: any((tmp_path / "doomed").rglob("*.npy")))
    doomed.kill()
    assert not (tmp_path / "cluster").exists()
    worker("second"), worker("third")
    assert client.wait(300) == 0
    assert contents(tmp_path / "cluster") == contents(tmp_path / "alone")


@pytest.mark.parametrize("wish", [None, 1, 3])
def test_a_worker_under_a_nanny_uses_its_cores_and_the_kept_list(
    cli, start, address, tmp_path, monkeypatch, wish
):
    for variable in ("OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        monkeypatch.delenv(variable, raising=False)
    if wish:
        monkeypatch.setenv("OMP_NUM_THREADS", str(wish))
    start("dask", "worker", address, "--nworkers", "1", "--nthreads", "1", "--memory-limit", "0", *LOOPBACK)
    arguments = ["resolve", STORIES / "moulin.sacr", "--out", tmp_path]
    cli(*arguments, "--gold-chains", "--cast", written(tmp_path / "c.csv", "name,aliases\nJanou,Jeanne\n"))
    done = cli(*arguments, "--gold-mentions", "--model", TINY_MODEL, "--scheduler", address)
    result = lcr.load(tmp_path / "moulin")
    assert result.run["threads"] == (wish or min(CPU_COUNT, psutil.cpu_count(logical=False)))
    assert "applied again" in done.err and "Janou" in [character.name for character in result.characters]
