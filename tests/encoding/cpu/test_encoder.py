"""The encoder for books, against transformers in float32."""

import gc
import json
import subprocess
import sys
import weakref
from functools import partial

import numpy as np
import pytest
import torch
import transformers

from lcr.encoding.cpu.bert import Bert, Checkpoint
from lcr.encoding.cpu.encoder import TunedEncoder
from lcr.encoding.cpu.kernels import Dense, can_pack, has_int8
from lcr.encoding.encoder import Encoder
from lcr.encoding.pretrained import configuration, optional_file
from lcr.encoding.subwords import Vocabulary
from lcr.errors import LcrError
from tests.encoding.support import TOKENS, encoder, pretend, saved
from tests.support import SMALL_ENCODER as SMALL
from tests.support import STORY

BASE = "FacebookAI/xlm-roberta-base"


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
    assert tuned.arithmetic == (
        "bfloat16" if "bf16" in feature else "float32" if feature == "none" else "int8"
    )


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
    if feature == "avx512_bf16" and not can_pack(torch.bfloat16):
        pytest.skip("needs a CPU with AVX-512")
    pretend(monkeypatch, feature)
    gc.collect()
    gc.disable()
    request.addfinalizer(gc.enable)
    before = sum(type(thing) is Dense for thing in gc.get_objects())
    tuned = encoder(TunedEncoder, SMALL, tmp_path)
    tuned.encode(TOKENS)
    assert sum(type(thing) is Dense for thing in gc.get_objects()) == before


@pytest.mark.parametrize("features", [(), ("avx512_bf16",), ("avx2",)])
def test_the_weights_file_is_never_mapped_twice_at_once(tmp_path, monkeypatch, features):
    pretend(monkeypatch, *features)
    mapped, storages, at_once = Checkpoint.mapped, [], []

    def watched(checkpoint, name):
        tensor = mapped(checkpoint, name)
        storages.append(weakref.ref(tensor.untyped_storage()))
        at_once.append(sum(storage() is not None for storage in storages))
        return tensor

    monkeypatch.setattr(Checkpoint, "mapped", watched)
    encoder(TunedEncoder, SMALL, tmp_path).encode(TOKENS)
    assert set(at_once) == {1}


@pytest.mark.skipif(not has_int8(), reason="needs a CPU with AVX2")
@pytest.mark.parametrize(
    ("feature", "library", "operator", "arithmetic"),
    [
        ("avx2", "onednn", "qlinear_pointwise", "float32"),
        ("avx512_bf16", "mkldnn", "_linear_pointwise", "bfloat16"),
        ("none", "mkldnn", "_linear_pointwise", "float32"),
    ],
)
@pytest.mark.parametrize(
    "change",
    [
        lambda real, *arguments: torch.ops.onednn.no_such_operator(*arguments),
        lambda real, *arguments: real(*arguments[:-1]),
        lambda real, *arguments: real(*arguments[:-3], "none", [], ""),
        lambda real, *arguments: real(*arguments).mT,
    ],
    ids=["gone", "other arguments", "no GELU", "other shape"],
)
def test_transformers_takes_over_if_a_private_operator_has_changed(
    tmp_path, monkeypatch, feature, library, operator, arithmetic, change
):
    if feature == "avx512_bf16" and not can_pack(torch.bfloat16):
        pytest.skip("needs a CPU with AVX-512")
    pretend(monkeypatch, feature)
    operators = getattr(torch.ops, library)
    monkeypatch.setattr(operators, operator, partial(change, getattr(operators, operator)))
    tuned = encoder(TunedEncoder, SMALL, tmp_path)
    assert np.allclose(tuned.encode(TOKENS), encoder(Encoder, SMALL, tmp_path).encode(TOKENS), atol=0.005)
    assert tuned.arithmetic == arithmetic and not isinstance(tuned._model, Bert)


def test_one_arithmetic_never_takes_anothers_vectors_from_the_cache(tmp_path, monkeypatch):
    pretend(monkeypatch, "avx512_bf16")
    encoder(TunedEncoder, SMALL, tmp_path).encode(TOKENS)
    pretend(monkeypatch)
    found, expected = (encoder(design, SMALL, tmp_path).encode(TOKENS) for design in (TunedEncoder, Encoder))
    assert np.allclose(found, expected, atol=0.01)
