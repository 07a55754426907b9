import pytest

from lcr.output.reader import reader_page
from tests.output.firefox import ENTER
from tests.support import written


def test_reading_and_correcting_in_firefox(tab, story, tmp_path):
    page = written(tmp_path / "reader.html", reader_page(story))
    tab.browse("navigate", url=f"{page.as_uri()}#at={story.text.index('Il leva la tête')}", wait="complete")
    tab.type("jm")
    tab.type(f"Le passeur{ENTER}")
    tab.type(ENTER)
    top = tab.of("#text", "scrollTop")
    tab.browse("reload", wait="complete")
    assert "Le passeur: " in tab.of("#status", "textContent")
    assert top > 0 and tab.of("#text", "scrollTop") == pytest.approx(top, abs=40)
    drawn = {
        "network": ".tie",
        "presence": ".bars",
        "character": ".passage",
        "questions": "#questions-view h2",
    }
    for view, selector in drawn.items():
        tab.of(f"nav [data-view={view}]", "click()")
        assert tab.of(selector, "getBoundingClientRect().width") > 0
    tab.value("new Promise((done) => { addEventListener('popstate', () => done()); history.go(-4); })")
    assert tab.value("isInSight(currentMention().start)")
    tab.type("u")
    assert "Le passeur" not in tab.of("#cast", "textContent")
