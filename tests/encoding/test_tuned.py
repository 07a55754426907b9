"""The encoder for books, against transformers in float32."""

import gc
import json
import subprocess
import sys

import numpy as np
import pytest
import torch
import transformers

from lcr.encoding.bert import Bert
from lcr.encoding.encoder import Encoder
from lcr.encoding.kernels import Dense, can_pack_bfloat16, has_int8
from lcr.encoding.pretrained import configuration, optional_file
from lcr.encoding.subwords import Vocabulary
from lcr.encoding.tuned import TunedEncoder
from lcr.errors import LcrError
from tests.encoding.support import TOKENS, encoder, pretend
from tests.support import SMALL_ENCODER as SMALL
from tests.support import STORY

BASE = "FacebookAI/xlm-roberta-base"
TINY = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}


def saved(folder, architecture, options=None, **saving):
    tokenizer = transformers.AutoTokenizer.from_pretrained(SMALL)
    config = transformers.AutoConfig.for_model(
        architecture, vocab_size=len(tokenizer), initializer_range=0.3, **TINY | (options or {})
    )
    torch.manual_seed(0)
    transformers.AutoModelForMaskedLM.from_config(config).save_pretrained(folder, **saving)
    tokenizer.save_pretrained(folder)
    return folder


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
