"""Playwright cannot drive a stock Firefox, so these tests speak WebDriver BiDi to it."""

import json
from itertools import count

import websocket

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
