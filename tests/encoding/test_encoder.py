import os

import numpy as np
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from lcr.encoding.cache import VectorCache
from lcr.encoding.cpu.encoder import TunedEncoder
from lcr.encoding.encoder import Encoder
from lcr.encoding.windows import windows
from lcr.language.tokens import tokenize
from tests.encoding.support import TOKENS, encoder
from tests.support import FRENCH, STORY
from tests.support import SMALL_ENCODER as SMALL


@given(st.integers(0, 300), st.integers(1, 40), st.integers(0, 40))
def test_each_subword_is_kept_once(length, stride, overlap):
    plan = windows(length, stride + overlap, stride, average=False)
    assert [i for window in plan for i in range(window.keep_start, window.keep_end)] == list(range(length))
    assert all(w.start <= w.keep_start <= w.keep_end <= w.end <= w.start + stride + overlap for w in plan)


def test_a_token_is_the_mean_of_its_subwords_at_the_layer_asked(tmp_path):
    words = ["Marguerite", "regardait", "le", "phare"]
    inputs = transformers.AutoTokenizer.from_pretrained(SMALL)(
        words, is_split_into_words=True, return_tensors="pt"
    )
    with torch.no_grad():
        states = transformers.AutoModel.from_pretrained(SMALL)(**inputs, output_hidden_states=True)
    owners = np.array(inputs.word_ids())
    expected = [states.hidden_states[2][0].numpy()[owners == word].mean(axis=0) for word in range(len(words))]
    found = encoder(Encoder, SMALL, tmp_path).encode(tokenize(" ".join(words), FRENCH))
    assert found == pytest.approx(np.array(expected), abs=0.1)


@pytest.mark.parametrize("average", [False, True])
@pytest.mark.parametrize("piece", [1, 7, 1000])
def test_blocks_from_the_cache_equal_the_whole_text(tmp_path, monkeypatch, average, piece):
    tokens = tokenize(STORY.read_text(encoding="utf-8")[:1500], FRENCH)
    whole = encoder(Encoder, SMALL, tmp_path, average=average).encode(tokens)
    second = encoder(Encoder, SMALL, tmp_path, average=average)
    second._model = None
    monkeypatch.setattr("lcr.encoding.encoder._POOLED_TOKENS", piece)
    assert np.array_equal(np.concatenate(list(second.stream(tokens, tokens.sentence_ranges()))), whole)


@pytest.mark.parametrize("design", [Encoder, TunedEncoder])
def test_a_stopped_run_encodes_only_what_it_lacks(tmp_path, design):
    tokens = tokenize(STORY.read_text(encoding="utf-8"), FRENCH)

    def stop(done, _):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        next(encoder(design, SMALL, tmp_path).stream(tokens, [(0, len(tokens))], stop))
    resumed, calls, kept = encoder(design, SMALL, tmp_path), [], len(list(tmp_path.glob("*/*")))
    assert kept == 3 or design is TunedEncoder and kept > 3
    transformer = resumed._model
    resumed._model = lambda ids: calls.append(1) or transformer(ids)
    resumed.encode(tokens)
    assert len(calls) == len(list(tmp_path.glob("*/*"))) - kept > 0


def test_the_cache_drops_what_was_used_longest_ago(tmp_path):
    cache = VectorCache(tmp_path, limit_bytes=5000)
    paths = [cache.path("encoder", 1, [number]) for number in range(3)]
    for age, path in enumerate(paths):
        cache.put(path, np.zeros(1000, np.float16))
        os.utime(path, (age, age))
    cache.get(paths[0])
    cache.trim()
    assert [path.exists() for path in paths] == [True, False, True]


@pytest.mark.parametrize("design", [Encoder, TunedEncoder])
def test_a_damaged_cache_entry_is_made_again(tmp_path, design):
    whole = encoder(design, SMALL, tmp_path).encode(TOKENS)
    files = {path: path.read_bytes() for path in tmp_path.glob("*/*.npy")}
    damages = [
        lambda data: bytes(len(data)),
        lambda data: data[:128] + bytes(len(data) - 128),
        lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:],
        lambda data: data[:-9],
        lambda data: b"",
        lambda data: next(other for other in files.values() if other != data),
    ]
    for damage, (path, data) in zip(damages, list(files.items())[: len(damages)], strict=True):
        path.write_bytes(damage(data))
    assert np.array_equal(encoder(design, SMALL, tmp_path).encode(TOKENS), whole)
    assert {path: path.read_bytes() for path in files} == files
