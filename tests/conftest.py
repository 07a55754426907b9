import gc
import os
import shutil
import sys

import pytest
from hypothesis import HealthCheck, settings

import lcr
from lcr.app import cli as command_line
from tests.support import ROOT, STORY, Finished

settings.register_profile(
    "seeded", derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The smoke run takes longest, so one worker starts on it while the other does the rest."""
    items.sort(key=lambda item: item.path.name != "test_pipeline.py")


def lacking(what):
    if os.environ.get("CI"):
        pytest.fail(f"CI must have {what}")
    pytest.skip(f"needs {what}")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LCR_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="module", autouse=True)
def small_heap():
    """udapi collects garbage for each document, which would walk through all that earlier tests loaded."""
    gc.collect()
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "upstream").is_dir():
        lacking("the corpora and books in ../shared")
    return folder


@pytest.fixture(scope="session")
def chromium():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return next(filter(None, found), None) or lacking("Chromium on the PATH")


@pytest.fixture(scope="session")
def firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox") or lacking("Firefox on the PATH")


@pytest.fixture(scope="session")
def story(own_cache):
    """The bundled story, resolved by the shipped model."""
    return lcr.resolve(STORY, progress=False)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs `lcr` in this process, which has PyTorch loaded already."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["lcr", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            command_line.main()
        out, err = capsys.readouterr()
        code = stop.value.code or 0
        return Finished(1, out, f"{err}{code}\n") if isinstance(code, str) else Finished(code, out, err)

    return run
