import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import ROOT

PATIENCE = 180


@pytest.fixture
def lab(shared, tmp_path):
    """The address of what `make lab` starts, in a clone that has neither data nor a corpus."""
    for name in ("annotations", "notebooks", "results", "scripts"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "params.yaml", tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={port}",
        "--IdentityProvider.token=t",
    ]
    options += [
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.expose_app_in_browser=True",
    ]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    own = {f"JUPYTER_{name}_DIR": str(tmp_path / "jupyter") for name in ("CONFIG", "DATA", "RUNTIME")}
    environment = os.environ | own | {"LCR_DATA_MIRROR": str(shared / "upstream")}
    server = subprocess.Popen([sys.executable, tmp_path / "scripts" / "lab.py", *options], env=environment)
    address, direct = f"http://127.0.0.1:{port}", urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(PATIENCE):
            assert server.poll() is None
            try:
                direct.open(f"{address}/api").close()
                break
            except OSError:
                time.sleep(1)
        yield address
    finally:
        server.terminate()
        server.wait()


def test_a_chapter_runs_from_top_to_bottom_with_nothing_run_first(lab, chromium, tmp_path):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.goto(f"{lab}/lab/tree/elephant/chapters/pairs.ipynb?token=t")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
        )
        assert page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        expect(page.locator(".jp-OutputArea table").last).to_contain_text("wrongly_null")
    table = "results/tables/elephant_antecedents.csv"
    assert (tmp_path / "runs" / "manual" / table).read_bytes() == (ROOT / table).read_bytes()
