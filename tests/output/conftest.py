import pytest
from playwright.sync_api import sync_playwright

from lcr.characters.network import NetworkOptions
from lcr.output.reader import reader_page
from tests.support import written


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    page, problems = browser.new_page(viewport={"width": 1100, "height": 600}), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda own: own.url.startswith(("file:", "blob:")) or problems.append(own.url))

    def opened(document, address=""):
        page.goto(
            written(tmp_path / "reader.html", reader_page(document, NetworkOptions())).as_uri() + address
        )
        return page

    yield opened
    page.close()
    assert problems == []
