import gc
import os
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from lcr.encoding.cache import VectorCache
from lcr.encoding.encoder import Encoder, EncoderSettings
from lcr.encoding.kernels import Int8Linear, has_int8
from lcr.encoding.tokens import tokenize
from lcr.encoding.tuned import TunedEncoder
from lcr.encoding.windows import windows
from tests.support import STORY

SMALL = "sentence-transformers/all-MiniLM-L6-v2"


def encoder(folder, average=False, design=Encoder):
    return design(EncoderSettings(SMALL, 2, 60, 40, average), VectorCache(folder), torch.device("cpu"))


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
    assert encoder(tmp_path).encode(tokenize(" ".join(words))) == pytest.approx(np.array(expected), abs=0.1)


@pytest.mark.parametrize("average", [False, True])
@pytest.mark.parametrize("piece", [1, 7, 1000])
def test_blocks_from_the_cache_equal_the_whole_text(tmp_path, monkeypatch, average, piece):
    tokens = tokenize(STORY.read_text(encoding="utf-8")[:1500])
    whole = encoder(tmp_path, average).encode(tokens)
    second = encoder(tmp_path, average)
    second._model = None
    monkeypatch.setattr("lcr.encoding.encoder._POOLED_TOKENS", piece)
    assert np.array_equal(np.concatenate(list(second.stream(tokens, tokens.sentence_ranges()))), whole)


@pytest.mark.parametrize("feature", ["avx512_bf16", "avx512_vnni", "avx_vnni", "avx2", "none"])
def test_each_arithmetic_gives_the_vectors_of_plain_float32(tmp_path, monkeypatch, feature):
    if feature != "none" and not torch.cpu.get_capabilities().get(feature):
        pytest.skip(f"needs a CPU with {feature}")
    tokens = tokenize(STORY.read_text(encoding="utf-8")[:1500])
    monkeypatch.setattr(torch.cpu, "get_capabilities", dict)
    plain = encoder(tmp_path / "plain")
    expected = torch.from_numpy(plain.encode(tokens)).float()
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx2": feature != "none", feature: True})
    found = TunedEncoder(plain.settings, VectorCache(tmp_path / "tuned"), plain.device).encode(tokens)
    assert torch.cosine_similarity(torch.from_numpy(found).float(), expected).min() > 0.99
    assert np.allclose(found, expected, atol=0.01) == (feature == "none")


@pytest.mark.skipif(not has_int8(), reason="needs a CPU with AVX2")
def test_int8_sums_do_not_overflow_when_every_weight_and_input_is_at_its_limit():
    linear, inputs = torch.nn.Linear(64, 16), torch.ones(8, 64)
    torch.nn.init.ones_(linear.weight)
    quantised = Int8Linear(linear, torch.stack([inputs, -inputs]))
    assert torch.allclose(quantised(inputs), linear(inputs), rtol=0.01)


@pytest.mark.skipif(not has_int8(), reason="needs a CPU with AVX2")
def test_int8_takes_each_input_to_its_nearest_level():
    linear = torch.nn.Linear(4, 4, bias=False)
    torch.nn.init.eye_(linear.weight)
    quantised = Int8Linear(linear, torch.tensor([[1.0] * 4, [-1.0] * 4]))
    found = quantised(torch.tensor([[127, 0.4, 0.6, -2.6], [-254, 0, 3.2, -0.8], [0, 0, 0, 0]]))
    assert torch.allclose(found, torch.tensor([[127.0, 0, 1, -3], [-254, 0, 4, 0], [0, 0, 0, 0]]), atol=1e-3)


@pytest.mark.skipif(not has_int8(), reason="needs a CPU with AVX2")
def test_int8_frees_the_float32_layers_without_the_garbage_collector(tmp_path, monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx2": True})
    tuned = encoder(tmp_path, design=TunedEncoder)
    model = tuned.transformer(1)
    layers = [weakref.ref(layer) for layer in model.modules() if isinstance(layer, torch.nn.Linear)]
    assert tuned.tokenizer
    gc.collect()
    gc.disable()
    try:
        tuned._replace_linears(model)
        assert layers and not any(layer() for layer in layers)
    finally:
        gc.enable()


@pytest.mark.skipif(not has_int8(), reason="needs a CPU with AVX2")
@pytest.mark.parametrize("cores", [1, 2, 6])
def test_windows_encoded_side_by_side_are_those_encoded_in_turn(tmp_path, monkeypatch, request, cores):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx2": True})
    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))
    torch.set_num_threads(cores)
    tokens = tokenize(STORY.read_text(encoding="utf-8")[:2500])
    found = encoder(tmp_path / "together", design=TunedEncoder).encode(tokens)
    with ThreadPoolExecutor(1) as later:
        assert later.submit(torch.get_num_threads).result() == torch.get_num_threads() == cores
    monkeypatch.setattr(TunedEncoder, "_each_window", Encoder._each_window)
    assert np.allclose(found, encoder(tmp_path / "in turn", design=TunedEncoder).encode(tokens), atol=0.05)


@pytest.mark.parametrize("design", [Encoder, TunedEncoder])
def test_a_stopped_run_encodes_only_what_it_lacks(tmp_path, design):
    tokens = tokenize(STORY.read_text(encoding="utf-8")[:1500])

    def stop(done, _):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        next(encoder(tmp_path, design=design).stream(tokens, [(0, len(tokens))], stop))
    resumed, calls, kept = encoder(tmp_path, design=design), [], len(list(tmp_path.iterdir()))
    assert kept == 3 or design is TunedEncoder and kept > 3
    resumed._model.register_forward_hook(lambda *_: calls.append(1))
    resumed.encode(tokens)
    assert len(calls) == len(list(tmp_path.iterdir())) - kept > 0


def test_the_cache_drops_what_was_used_longest_ago(tmp_path):
    cache = VectorCache(tmp_path, limit_bytes=5000)
    paths = [cache.path("encoder", 1, [number]) for number in range(3)]
    for age, path in enumerate(paths):
        cache.put(path, np.zeros(1000, np.float16))
        os.utime(path, (age, age))
    cache.get(paths[0])
    cache.trim()
    assert [path.exists() for path in paths] == [True, False, True]
