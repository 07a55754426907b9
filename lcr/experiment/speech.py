"""The pipeline's networks of speakers, and the gold that they learn from and are scored on."""

from collections import Counter
from typing import Any

import numpy as np

from lcr.arrays import Ints
from lcr.clustering.majority import majority_labels
from lcr.document import Document
from lcr.experiment.tagger import trained_tagger
from lcr.experiment.weights import with_weights
from lcr.experiment.workspace import Workspace
from lcr.language.tokens import Tokens
from lcr.models.speech import SpeechModel
from lcr.quotes import cues as roles
from lcr.quotes.cues import Cues
from lcr.quotes.dialogue import Dialogue
from lcr.speakers.network import SpeakerNetwork, SpeakerSizes

QUOTATIONS = "build/speech/quotations.jsonl"


def fold_speech(workspace: Workspace, held_out: str) -> SpeechModel:
    """With the network of speakers that never saw this fold."""
    untrained = SpeakerNetwork(SpeakerSizes(**workspace.params["speech"]["speakers"]["sizes"]))
    return SpeechModel(
        trained_tagger(workspace), with_weights(untrained, workspace.source(speakers_file(held_out)))
    )


def speakers_file(held_out: str) -> str:
    return f"results/speech/speakers/{held_out}.safetensors"


def quoted_turns(
    quotations: list[dict[str, Any]], document: Document, tokens: Tokens, dialogue: Dialogue
) -> list[tuple[int, dict[str, Any]]]:
    """Each of the document's quotations, with the turn that holds most of it, or -1."""
    quoted = [quotation for quotation in quotations if quotation["document"] == document.name]
    spans = tokens.covering((quotation["start"], quotation["end"]) for quotation in quoted)
    turns = [Counter(dialogue.owner[first : last + 1].tolist()).most_common(1)[0][0] for first, last in spans]
    return list(zip(turns, quoted, strict=True))


def gold_parties(cues: Cues, labels: Ints, quoted: dict[int, int], count: int) -> tuple[Ints, Ints]:
    """Each turn's gold speaker and addressee, or -1. `quoted` has the speakers that annotators gave."""
    speakers, addressees = np.full((2, count), -1)
    for party, role in (
        (speakers, roles.FIRST),
        (speakers, roles.TAG),
        (addressees, roles.TAG_OBJECT),
        (addressees, roles.CALL),
        (addressees, roles.SECOND),
    ):
        turns, mentions = cues.of(role)
        turns, known = turns[labels[mentions] >= 0], labels[mentions][labels[mentions] >= 0]
        party[turns] = majority_labels(turns, known)[turns]
    for turn, label in quoted.items():
        if turn >= 0:
            speakers[turn] = label
    return speakers, addressees
