"""The encoder for books, against transformers in float32."""

import gc
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
import torch
import transformers

import lcr
from lcr.encoding.bert import Bert
from lcr.encoding.cache import VectorCache
from lcr.encoding.encoder import Encoder, EncoderSettings
from lcr.encoding.kernels import Dense, can_pack_bfloat16, has_int8
from lcr.encoding.pretrained import configuration, optional_file
from lcr.encoding.subwords import Vocabulary
from lcr.encoding.tokens import tokenize
from lcr.encoding.tuned import TunedEncoder
from lcr.encoding.workers import side_by_side
from lcr.errors import LcrError
from tests.support import SMALL_ENCODER as SMALL
from tests.support import STORY

BASE = "FacebookAI/xlm-roberta-base"
TOKENS = tokenize("Un <pad> et <mask>, ﬁdèle à l’œuvre 😀. " + STORY.read_text(encoding="utf-8")[:1500])
TINY = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}


def encoder(design, name, folder, layer=2):
    settings = EncoderSettings(str(name), layer, 60, 40, False)
    return design(settings, VectorCache(folder / design.__name__), torch.device("cpu"))


def pretend(monkeypatch, *features):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: dict.fromkeys(features, True))


def saved(folder, architecture, options=None, **saving):
    tokenizer = transformers.AutoTokenizer.from_pretrained(SMALL)
    config = transformers.AutoConfig.for_model(
        architecture, vocab_size=len(tokenizer), initializer_range=0.3, **TINY | (options or {})
    )
    torch.manual_seed(0)
    transformers.AutoModelForMaskedLM.from_config(config).save_pretrained(folder, **saving)
    tokenizer.save_pretrained(folder)
    return folder


@pytest.fixture
def keep_threads(request):
    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))


@pytest.mark.parametrize("name", [SMALL, BASE])
@pytest.mark.parametrize("feature", ["amx_bf16", "avx512_bf16", "avx512_vnni", "avx_vnni", "avx2", "none"])
def test_each_arithmetic_gives_the_vectors_of_plain_float32(tmp_path, monkeypatch, name, feature):
    # Any CPU can emulate bfloat16.
    if "avx" in feature and "bf16" not in feature and not torch.cpu.get_capabilities().get(feature):
        pytest.skip(f"needs a CPU with {feature}")
    pretend(monkeypatch)
    expected = torch.from_numpy(encoder(Encoder, name, tmp_path).encode(TOKENS)).float()
    pretend(monkeypatch, *(() if feature == "none" else ("avx2", feature)))
    tuned = encoder(TunedEncoder, name, tmp_path)
    found = torch.from_numpy(tuned.encode(TOKENS)).float()
    # XLM-R's vectors share a large mean, which would hide an error.
    centre = expected.mean(0)
    assert torch.cosine_similarity(found - centre, expected - centre).min() > 0.99
    assert torch.allclose(found, expected, atol=0.002, rtol=0.002) == (feature == "none")
    if name == SMALL:
        # XLM-R has values whose step in float16 is above this bound.
        assert np.allclose(found, expected, atol=0.01) == (feature == "none")
    assert isinstance(tuned._model, Bert)


@pytest.mark.parametrize(
    ("architecture", "options", "saving", "direct"),
    [
        ("camembert", {}, {}, True),
        ("roberta", {"layer_norm_eps": 0.1}, {}, True),
        ("bert", {"dtype": "float16"}, {}, True),
        ("bert", {"hidden_act": "relu"}, {}, False),
        ("bert", {}, {"max_shard_size": "1MB"}, False),
        ("electra", {}, {}, False),
    ],
)
def test_another_encoder_gives_its_own_vectors(tmp_path, monkeypatch, architecture, options, saving, direct):
    pretend(monkeypatch)
    folder = saved(tmp_path / "encoder", architecture, options, **saving)
    tuned = encoder(TunedEncoder, folder, tmp_path)
    assert np.allclose(tuned.encode(TOKENS), encoder(Encoder, folder, tmp_path).encode(TOKENS), atol=0.005)
    assert isinstance(tuned._model, Bert) == direct


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_cut_file_is_reported_with_the_encoders_name(tmp_path, file):
    folder = saved(tmp_path / "my encoder", "bert")
    (folder / file).write_bytes((folder / file).read_bytes()[:200])
    with pytest.raises(LcrError, match="my encoder cannot be downloaded or read"):
        encoder(TunedEncoder, folder, tmp_path).encode(TOKENS)


@pytest.mark.parametrize("name", [BASE, "FacebookAI/xlm-roberta-large"])
def test_the_stored_tokenizer_is_the_one_that_transformers_builds(name):
    ours, built = Vocabulary.of(name, configuration(name)), transformers.AutoTokenizer.from_pretrained(name)
    # Rust and Python read a score's last digit differently.
    stored, rebuilt = (
        json.loads(tokenizer.to_str(), parse_float=np.float32)
        for tokenizer in (ours.tokenizer, built.backend_tokenizer)
    )
    assert stored == rebuilt
    assert (ours.marked([]).tolist(), ours.unknown) == (built("").input_ids, built.unk_token_id)


def test_a_folder_of_the_hubs_files_runs_without_importing_transformers(tmp_path):
    for file in ("config.json", "tokenizer.json", "model.safetensors"):
        (tmp_path / file).symlink_to(optional_file(BASE, file))
    program = """import lcr, sys
assert lcr.resolve(sys.argv[1], model="fast", encoder=sys.argv[2], device="cpu").characters
assert not {"transformers", "scipy.optimize"} & sys.modules.keys()"""
    subprocess.run([sys.executable, "-c", program, STORY, tmp_path], check=True)


@pytest.mark.skipif(not has_int8(), reason="needs a CPU with AVX2")
@pytest.mark.parametrize("feature", ["avx2", "avx512_bf16"])
def test_a_layer_laid_out_for_onednn_keeps_no_other_copy(tmp_path, monkeypatch, request, feature):
    if feature == "avx512_bf16" and not can_pack_bfloat16():
        pytest.skip("needs a CPU with AVX-512")
    pretend(monkeypatch, feature)
    gc.collect()
    gc.disable()
    request.addfinalizer(gc.enable)
    before = sum(type(thing) is Dense for thing in gc.get_objects())
    tuned = encoder(TunedEncoder, SMALL, tmp_path)
    tuned.encode(TOKENS)
    assert sum(type(thing) is Dense for thing in gc.get_objects()) == before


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
    monkeypatch.setattr("lcr.pipeline._BLOCK_SENTENCES", 5)
    monkeypatch.setattr("lcr.mentions.spans.SpanDetector.detect", fail)
    with pytest.raises(KeyboardInterrupt) as kept:
        lcr.resolve(STORY, model="fast", progress=False)
    assert kept.tb and torch.get_num_threads() == 2
