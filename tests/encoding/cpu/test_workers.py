"""How a run shares the cores."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
import torch

import lcr
from lcr.clustering.merger import Merger
from lcr.encoding.cpu.encoder import TunedEncoder
from lcr.encoding.cpu.kernels import has_int8
from lcr.encoding.cpu.workers import side_by_side
from lcr.encoding.encoder import Encoder
from lcr.linking.ranker import Ranker
from lcr.mentions.spans import SpanDetector
from tests.encoding.support import TOKENS, encoder, pretend
from tests.support import SMALL_ENCODER as SMALL
from tests.support import STORY


@pytest.fixture
def keep_threads(request):
    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))


@pytest.mark.parametrize(
    ("cores", "count", "share"), [(1, 50, 1), (2, 50, 1), (6, 50, 2), (8, 2, 4), (6, 1, 6)]
)
def test_workers_keep_the_order_share_the_cores_and_give_them_back(keep_threads, cores, count, share):
    torch.set_num_threads(cores)
    results = side_by_side(lambda item: (item, torch.get_num_threads()), range(count), count)
    assert [next(results) for _ in range(count)] == [(item, share) for item in range(count)]
    with ThreadPoolExecutor(1) as later:
        assert later.submit(torch.get_num_threads).result() == torch.get_num_threads() == cores


@pytest.mark.skipif(not has_int8(), reason="needs a CPU with AVX2")
@pytest.mark.parametrize("cores", [1, 2, 6])
@pytest.mark.parametrize("feature", ["avx2", "amx_bf16"])
def test_windows_encoded_side_by_side_are_those_encoded_in_turn(
    keep_threads, tmp_path, monkeypatch, cores, feature
):
    pretend(monkeypatch, feature)
    torch.set_num_threads(cores)
    found = encoder(TunedEncoder, SMALL, tmp_path / "together").encode(TOKENS)
    monkeypatch.setattr(TunedEncoder, "each_window", Encoder.each_window)
    assert np.allclose(found, encoder(TunedEncoder, SMALL, tmp_path / "in turn").encode(TOKENS), atol=0.05)


def test_the_only_window_that_the_cache_lacks_gets_every_core(keep_threads, tmp_path):
    torch.set_num_threads(2)
    tuned, contents = encoder(TunedEncoder, SMALL, tmp_path), [[2000 + n] * 5 for n in range(4)]
    list(tuned.each_window(contents[1:]))
    assert [torch.get_num_threads() for _ in tuned.each_window(contents)] == [2] * 4


def test_a_run_that_fails_between_blocks_gives_the_cores_back(keep_threads, tmp_path, monkeypatch):
    def fail(*_):
        raise KeyboardInterrupt

    torch.set_num_threads(2)
    monkeypatch.setenv("LCR_CACHE", str(tmp_path))
    monkeypatch.setattr("lcr.mentions.finding._BLOCK_SENTENCES", 5)
    monkeypatch.setattr("lcr.mentions.spans.SpanDetector.detect", fail)
    with pytest.raises(KeyboardInterrupt) as kept:
        lcr.resolve(STORY, model="fast", progress=False)
    assert kept.tb and torch.get_num_threads() == 2


def test_the_small_networks_take_one_thread_and_the_workers_keep_theirs(keep_threads, tmp_path, monkeypatch):
    seen = defaultdict(set)

    def watch(owner, name):
        method = getattr(owner, name)

        def watched(*arguments):
            seen[owner].add(torch.get_num_threads())
            return method(*arguments)

        monkeypatch.setattr(owner, name, watched)

    for step in [(Encoder, "window"), (SpanDetector, "detect"), (Ranker, "score"), (Merger, "judge")]:
        watch(*step)
    torch.set_num_threads(4)
    monkeypatch.setenv("LCR_CACHE", str(tmp_path))
    monkeypatch.setattr("lcr.encoding.cpu.workers._MOST_WORKERS", 2)
    monkeypatch.setattr("lcr.mentions.finding._BLOCK_SENTENCES", 5)
    lcr.resolve(STORY, model="fast", progress=False)
    assert seen == {Encoder: {2}, SpanDetector: {1}, Ranker: {1}, Merger: {1}}
    assert torch.get_num_threads() == 4
