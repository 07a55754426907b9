import re
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from lcr.output.reader import reader_page
from lcr.output.result import Result
from tests.output.firefox import Tab
from tests.support import written


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    page, problems = browser.new_page(viewport={"width": 1100, "height": 600}), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda sent: sent.url.startswith(("file:", "blob:")) or problems.append(sent.url))

    def opened(document, address=""):
        page.goto(written(tmp_path / "reader.html", reader_page(Result(**vars(document)))).as_uri() + address)
        return page

    yield opened
    page.close()
    assert problems == []


@pytest.fixture
def tab(firefox, tmp_path):
    (profile := tmp_path / "profile").mkdir()
    command = [firefox, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield Tab(next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line))))
        finally:
            process.terminate()
