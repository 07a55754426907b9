"""What the benchmark compares with: the paper's recipe, and the CPU's fastest matrix product."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from ruamel.yaml import YAML
from torch import nn
from transformers import AutoConfig, AutoModel, AutoTokenizer

import lcr
from lcr.encoding.cpu.kernels import Dense, Int8Weight, PackedDense
from lcr.encoding.encoder import EncoderSettings
from lcr.encoding.windows import windows
from lcr.language.terms import KINDS
from lcr.language.tokens import Tokens, tokenize
from lcr.papers.elephant.detector import Detector, DetectorSizes
from lcr.papers.elephant.pair_features import MENTION_FEATURES, PAIR_FEATURES
from lcr.papers.elephant.pairs import Pairs

ROOT = Path(__file__).resolve().parents[1]
PAPER = YAML(typ="safe").load(ROOT / "profiles" / "paper.yaml")["paper"]
ENCODER = YAML(typ="safe").load(ROOT / "params.yaml")["paper"]["encoder"]["name"]
SENTENCES = 200
# A shared host has slow spells of several seconds, and a peak must be sought for longer than they last.
PEAK_SECONDS = 20


class OneDnnLinear(nn.Module):
    """PyTorch gives float32 products to MKL, which leaves the AVX-512 of an AMD processor unused."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._weight, self._bias = linear.weight.detach().to_mkldnn(), linear.bias.detach().to_mkldnn()

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return nn.functional.linear(inputs.to_mkldnn(), self._weight, self._bias).to_dense()


def seconds_of(work: Callable[[], object], repeats: int) -> float:
    """The least of several runs, which favours whatever we compare with."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def window_lengths(tokens: Tokens, settings: EncoderSettings) -> list[int]:
    standard, _ = tokens.standard_text()
    count = len(AutoTokenizer.from_pretrained(settings.name)(standard, verbose=False).input_ids)
    return [w.end - w.start + 2 for w in windows(count, settings.window, settings.stride, False)]


def encoder_operations(result: lcr.Result) -> float:
    settings = EncoderSettings(**result.run["model"]["encoder"])
    config = AutoConfig.from_pretrained(settings.name)
    width = 4 * config.hidden_size + 2 * config.intermediate_size
    products = sum(n * (width + 2 * n) for n in window_lengths(tokenize(result.text, result.rules), settings))
    return 2 * products * config.hidden_size * settings.layer


@torch.inference_mode()
def peak_operations(arithmetic: str) -> float:
    size = 2048
    square = torch.randn(size, size)
    if arithmetic == "float32":
        # MKL is the faster on some processors, and oneDNN on others.
        dense = Dense(square, square[0])
        products = partial(dense, square), partial(PackedDense(dense), square)
        product = min(products, key=lambda candidate: seconds_of(candidate, 3))
    elif arithmetic == "int8":
        product = partial(Int8Weight(square).times, square.to(torch.uint8), 1.0, 128)
    else:
        rows = square.bfloat16()
        product = partial(PackedDense(Dense(rows, rows[0])), rows)
    repeats = math.ceil(PEAK_SECONDS / seconds_of(product, 3))
    return 2 * size**3 / seconds_of(product, repeats)


def baseline_seconds(result: lcr.Result) -> dict[str, float]:
    """One window, 200 sentences and one batch of pairs are timed, untrained, and scaled to the book.

    Loading, parsing and clustering are not counted. `stock` is plain PyTorch, and `onednn` runs the
    encoder's and the scorer's products on oneDNN.
    """
    settings = replace(EncoderSettings(**PAPER["encoder"]), name=ENCODER)
    lengths, tokens = (
        window_lengths(tokenize(result.text, result.rules), settings),
        tokenize(result.text, result.rules),
    )
    encoder = AutoModel.from_pretrained(ENCODER, use_safetensors=True, dtype=torch.float32).eval()
    width, sentences = encoder.config.hidden_size, tokens.sentence_ranges()[:SENTENCES]
    detector = Detector(width, DetectorSizes(**PAPER["detector"]["sizes"])).eval()
    vectors = torch.randn(sentences[-1][1], width).half().numpy()
    detecting = seconds_of(lambda: detector.detect(vectors, sentences), 1) * len(tokens) / len(vectors)

    pair_scorer = PAPER["pair_scorer"]
    kinds = np.array([KINDS.index(mention.kind) for mention in result.mentions])
    pairs = Pairs.within(kinds, **pair_scorer["candidates"]).counts.sum()
    hidden = [pair_scorer["sizes"]["hidden"]] * pair_scorer["sizes"]["layers"]
    widths = [2 * (width + MENTION_FEATURES) + PAIR_FEATURES, *hidden, 1]
    scorer = nn.Sequential(
        *(m for a, b in zip(widths, widths[1:], strict=False) for m in (nn.ReLU(), nn.Linear(a, b)))
    )
    batch, ids = torch.randn(4000, widths[0]), torch.randint(10, 10_000, (1, max(lengths)))

    @torch.inference_mode()
    def total() -> float:
        encoding = seconds_of(lambda: encoder(ids), 4) * sum(lengths) / max(lengths)
        return encoding + detecting + seconds_of(lambda: scorer(batch), 3) * pairs / len(batch)

    stock = total()
    for model in (encoder, scorer):
        for name, layer in list(model.named_modules()):
            if isinstance(layer, nn.Linear):
                model.set_submodule(name, OneDnnLinear(layer))
    return {"stock": stock, "onednn": total()}
