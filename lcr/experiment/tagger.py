"""Where the pipeline keeps the tagger of speech, and the texts that it learns from."""

from lcr.experiment.weights import with_weights
from lcr.experiment.workspace import Workspace
from lcr.quotes.tagger import SpeechTagger, TaggerSizes

TEXTS = "build/speech/texts.jsonl"
TAGGER = "results/speech/tagger.safetensors"


def trained_tagger(workspace: Workspace) -> SpeechTagger:
    sizes = TaggerSizes(**workspace.params["speech"]["tagger"]["sizes"])
    return with_weights(SpeechTagger(sizes), workspace.source(TAGGER))
