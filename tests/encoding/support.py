import torch
import transformers

from lcr.encoding.cache import VectorCache
from lcr.encoding.cpu.encoder import TunedEncoder
from lcr.encoding.encoder import EncoderSettings
from lcr.language.tokens import tokenize
from tests.support import FRENCH, SMALL_ENCODER, STORY

TOKENS = tokenize(
    "Un <pad> et <mask>, ﬁdèle à l’œuvre 😀. " + STORY.read_text(encoding="utf-8")[:1500], FRENCH
)
TINY = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}


def saved(folder, architecture, options=None, **saving):
    tokenizer = transformers.AutoTokenizer.from_pretrained(SMALL_ENCODER)
    config = transformers.AutoConfig.for_model(
        architecture, vocab_size=len(tokenizer), initializer_range=0.3, **TINY | (options or {})
    )
    torch.manual_seed(0)
    transformers.AutoModelForMaskedLM.from_config(config).save_pretrained(folder, **saving)
    tokenizer.save_pretrained(folder)
    return folder


def encoder(design, name, folder, layer=2, average=False):
    settings = EncoderSettings(str(name), layer, 60, 40, average)
    language = [FRENCH] if issubclass(design, TunedEncoder) else []
    return design(settings, VectorCache(folder / design.__name__), torch.device("cpu"), *language)


def pretend(monkeypatch, *features):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: dict.fromkeys(features, True))
