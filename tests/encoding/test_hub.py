"""An encoder's revision and its downloads, against a hub of our own on the loopback address."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import huggingface_hub
import numpy as np
import pytest

from lcr.encoding import pretrained
from lcr.encoding.cpu.encoder import TunedEncoder
from lcr.encoding.encoder import Encoder
from lcr.errors import LcrError
from tests.encoding.support import TOKENS, encoder, saved
from tests.support import ROOT

NAME, OLD, NEW = "lcr-tests/encoder", "a" * 40, "b" * 40


class Hub(HTTPServer):
    """`commits` holds each one's folder. It hangs up on a request for a file in `failing`."""

    def __init__(self, commits):
        super().__init__(("127.0.0.1", 0), Answer)
        self.commits, self.main, self.failing, self.asked = commits, OLD, set(), []


class Answer(BaseHTTPRequestHandler):
    def do_GET(self):
        revision, _, file = self.path.partition("/resolve/")[2].partition("/")
        self.server.asked.append(file)
        if self.server.failing & {file, "all"}:
            return
        commit = self.server.main if revision in ("main", "") else revision
        path = self.server.commits[commit] / file
        data = path.read_bytes() if path.is_file() else b""
        self.send_response(200 if data else 404)
        self.send_header("X-Repo-Commit", commit)
        self.send_header("Content-Length", str(len(data)))
        if data:
            self.send_header("ETag", hashlib.sha256(data).hexdigest())
        else:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(data)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def commits(tmp_path_factory):
    folder = tmp_path_factory.mktemp("commits")
    return {OLD: saved(folder / OLD, "bert"), NEW: saved(folder / NEW, "bert", {"intermediate_size": 48})}


@pytest.fixture
def hub(commits, tmp_path, monkeypatch):
    with Hub(commits) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address, constants = f"http://127.0.0.1:{server.server_port}", huggingface_hub.constants
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(huggingface_hub.hf_api.api, "endpoint", address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        # The client waits between its tries.
        monkeypatch.setattr("time.sleep", lambda _: None)
        yield server
        server.shutdown()
    pretrained._latest_revision.cache_clear()


def new_run(design, folder):
    pretrained._latest_revision.cache_clear()
    return encoder(design, NAME, folder)


def test_each_shipped_models_encoder_is_pinned():
    configs = [json.loads(path.read_bytes()) for path in (ROOT / "lcr" / "models").glob("*/config.json")]
    assert {config["encoder"]["name"] for config in configs} == pretrained.PINNED.keys()


@pytest.mark.parametrize("design", [Encoder, TunedEncoder])
def test_a_pinned_encoder_ignores_a_later_commit(hub, tmp_path, monkeypatch, design):
    monkeypatch.setitem(pretrained.PINNED, NAME, OLD)
    hub.main = NEW
    pinned = new_run(design, tmp_path)
    assert np.array_equal(pinned.encode(TOKENS), encoder(design, hub.commits[OLD], tmp_path).encode(TOKENS))
    assert pinned.revision == OLD


def test_an_encoder_with_no_pin_never_takes_the_vectors_of_its_earlier_commit(hub, tmp_path):
    for hub.main in (OLD, NEW):
        latest, copy = new_run(TunedEncoder, tmp_path), encoder(TunedEncoder, hub.commits[hub.main], tmp_path)
        assert np.array_equal(latest.encode(TOKENS), copy.encode(TOKENS))
        assert (latest.revision, copy.revision) == (hub.main, None)


@pytest.mark.parametrize("design", [Encoder, TunedEncoder])
def test_once_downloaded_it_works_with_no_hub(hub, tmp_path, design):
    online = new_run(design, tmp_path / "first").encode(TOKENS)
    hub.failing = {"all"}
    offline = new_run(design, tmp_path / "second")
    assert np.array_equal(offline.encode(TOKENS), online) and offline.revision == OLD


@pytest.mark.parametrize("design", [Encoder, TunedEncoder])
@pytest.mark.parametrize(
    "file", ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
)
def test_a_network_failure_is_told_as_one(hub, tmp_path, design, file):
    hub.failing = {file}
    with pytest.raises(LcrError, match=f"^the encoder {NAME} .* hub cannot be reached .*--encoder$"):
        new_run(design, tmp_path).encode(TOKENS)


def test_a_file_that_the_hub_lacks_is_asked_for_once(hub):
    assert pretrained.optional_file(NAME, "vocab.json") is None
    hub.failing = {"all"}
    assert pretrained.optional_file(NAME, "vocab.json") is None
    assert hub.asked.count("vocab.json") == 1
