"""From probabilities to each turn's speaker and addressee, and to chains that agree with them."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from lcr.arrays import Floats, Ints
from lcr.clustering.majority import majority_labels
from lcr.speech.speakers import cues as roles
from lcr.speech.speakers.candidates import Linked
from lcr.speech.speakers.cues import Cues
from lcr.speech.speakers.network import SpeakerNetwork
from lcr.speech.speakers.scene import scene_of
from lcr.speech.turns.dialogue import Dialogue

UNKNOWN = -1
# Under these probabilities, a turn with no cue of its own has no speaker, or no addressee.
_LEAST = (0.25, 0.4)


@dataclass(frozen=True)
class Attribution:
    """`chains` and `sure` have a row a mention, and `sure` is NaN where the network had no say.

    The rest have a row a turn, and `confidence` is in its speaker.
    """

    chains: Ints
    sure: Floats
    speakers: Ints
    addressees: Ints
    confidence: Floats


def attributed(
    network: SpeakerNetwork, text: Linked, dialogue: Dialogue, cues: Cues, fixed: Collection[int]
) -> Attribution:
    """The mentions in `fixed` keep their chains."""
    chains, sure = text.chains.copy(), np.full(len(text.chains), np.nan, np.float32)
    count = len(dialogue.turns)
    if not count or not len(chains):
        nobody = np.full(count, UNKNOWN)
        return Attribution(chains, sure, nobody, nobody, np.zeros(count, np.float32))
    scene = scene_of(text, dialogue, cues)
    of_turns, of_mentions = network.probabilities(scene)
    candidates = np.pad(scene.chains, ((0, 0), (0, 1)), constant_values=UNKNOWN)
    chosen = candidates[scene.rows, of_mentions.argmax(axis=1)]
    free = (chosen != UNKNOWN) & ~np.isin(scene.mentions, list(fixed))
    chains[scene.mentions[free]], sure[scene.mentions[free]] = chosen[free], of_mentions.max(axis=1)[free]

    rows = np.argsort(scene.order)
    candidates, of_turns = candidates[rows], of_turns[rows]
    speakers = _likeliest(candidates, of_turns[:, :, 0], _LEAST[0])
    for role in (roles.FIRST, roles.TAG):
        speakers = _as_cued(speakers, chains, *cues.of(role))
    confidence = (of_turns[:, :, 0] * (candidates == speakers[:, None])).sum(axis=1) * (speakers != UNKNOWN)
    confidence[np.array([turn.is_signed for turn in dialogue.turns]) & (speakers != UNKNOWN)] = 1
    others = of_turns[:, :, 1] * (candidates != speakers[:, None])
    addressees = _likeliest(candidates, others, _LEAST[1])
    # What looks like a call may be an exclamation, so it only fills a gap.
    addressees = np.where(
        addressees == UNKNOWN, _as_cued(addressees, chains, *cues.of(roles.CALL)), addressees
    )
    for role in (roles.SECOND, roles.TAG_OBJECT):
        addressees = _as_cued(addressees, chains, *cues.of(role))
    unheard = np.array([turn.kind == "thought" for turn in dialogue.turns]) | (addressees == speakers)
    return Attribution(chains, sure, speakers, np.where(unheard, UNKNOWN, addressees), confidence)


def _likeliest(candidates: Ints, probabilities: Floats, least: float) -> Ints:
    best = candidates[np.arange(len(candidates)), probabilities[:, :-1].argmax(axis=1)]
    return np.where(probabilities[:, :-1].max(axis=1) >= least, best, UNKNOWN)


def _as_cued(guesses: Ints, chains: Ints, turns: Ints, mentions: Ints) -> Ints:
    """A turn that has such mentions takes their commonest chain, so that the tables agree."""
    cued = guesses.copy()
    cued[turns] = majority_labels(turns, chains[mentions])[turns]
    return cued
