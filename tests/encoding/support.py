import torch

from lcr.encoding.cache import VectorCache
from lcr.encoding.encoder import EncoderSettings
from lcr.encoding.tokens import tokenize
from tests.support import STORY

TOKENS = tokenize("Un <pad> et <mask>, ﬁdèle à l’œuvre 😀. " + STORY.read_text(encoding="utf-8")[:1500])


def encoder(design, name, folder, layer=2, average=False):
    settings = EncoderSettings(str(name), layer, 60, 40, average)
    return design(settings, VectorCache(folder / design.__name__), torch.device("cpu"))


def pretend(monkeypatch, *features):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: dict.fromkeys(features, True))
