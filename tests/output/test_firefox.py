"""Playwright cannot drive a stock Firefox, so one walk through the page speaks WebDriver BiDi to it."""

import json
import re
import subprocess
from itertools import count

import pytest
import websocket

from lcr.characters.network import NetworkOptions
from lcr.output.reader import reader_page
from tests.support import written

ENTER = "\ue007"


class Tab:
    def __init__(self, address):
        self.socket, self.ids = (
            websocket.create_connection(f"{address}/session", 60, suppress_origin=True),
            count(),
        )
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def browse(self, action, **params):
        self.send(f"browsingContext.{action}", context=self.context, **params)

    def value(self, script):
        done = self.send(
            "script.evaluate", expression=script, target={"context": self.context}, awaitPromise=True
        )
        assert done["type"] == "success", done
        return done["result"].get("value")

    def of(self, selector, script):
        return self.value(f"document.querySelector({selector!r}).{script}")

    def type(self, keys):
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.send(
            "input.performActions",
            context=self.context,
            actions=[{"type": "key", "id": "k", "actions": actions}],
        )


@pytest.fixture
def tab(firefox, tmp_path):
    (profile := tmp_path / "profile").mkdir()
    command = [firefox, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield Tab(next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line))))
        finally:
            process.terminate()


def test_reading_and_correcting_in_firefox(tab, story, tmp_path):
    page = written(tmp_path / "reader.html", reader_page(story, NetworkOptions()))
    tab.browse("navigate", url=f"{page.as_uri()}#at={story.text.index('Il leva la tête')}", wait="complete")
    tab.type("jm")
    tab.type(f"Le passeur{ENTER}")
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
