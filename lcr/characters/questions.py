"""The judge's close calls, as the few questions that are most worth a reader's minute."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from lcr.arrays import Ints
from lcr.characters.resolved import Question, is_minor_alias
from lcr.document import Span
from lcr.names.identities import CloseCall
from lcr.names.reading import UNNAMED, Names

MOST_QUESTIONS = 20


def questions(
    calls: Sequence[CloseCall], names: Names, spans: Sequence[Span], chains: Ints, roots: Ints
) -> list[Question]:
    """Those where a wrong call would cost most mentions, weighed by its chance. The most at stake first."""
    uses: dict[int, list[int]] = defaultdict(list)
    for mention in np.flatnonzero(names.of_mentions != UNNAMED).tolist():
        uses[names.of_mentions[mention]].append(mention)
    sizes, followers = np.bincount(chains), np.bincount(roots, minlength=len(chains))
    named = np.bincount(chains[names.of_mentions != UNNAMED])

    def typical(mentions: list[int]) -> int:
        keys = [(names.aliases[mention], chains[mention]) for mention in mentions]
        return mentions[keys.index(Counter(keys).most_common(1)[0][0])]

    found: dict[object, tuple[float, Question]] = {}
    for call in calls:
        hosts = [mention for name in call.host for mention in uses[name]]
        shared = {names.aliases[mention] for mention in hosts}
        if not (guests := [m for name in call.guest for m in uses[name] if names.aliases[m] not in shared]):
            continue
        first, second = typical(hosts), typical(guests)
        is_joined = chains[first] == chains[second]
        asked = [mention for mention in guests if chains[mention] == chains[second]]
        moves_alone = is_joined or is_minor_alias(len(asked), named[chains[second]])
        stake = int(followers[asked].sum() if moves_alone else sizes[chains[[first, second]]].min())
        aliases = tuple(alias for alias, _ in Counter(names.aliases[m] for m in guests).most_common())
        question = Question(spans[first], spans[second], aliases, round(call.probability, 2), stake)
        key = (chains[first], aliases[0]) if is_joined else frozenset(chains[[first, second]].tolist())
        risk = stake * (1 - call.probability if is_joined else call.probability)
        found[key] = max(found.get(key, (0, question)), (risk, question), key=lambda risked: risked[0])
    likeliest = sorted(found.values(), key=lambda risked: -risked[0])[:MOST_QUESTIONS]
    return sorted((question for _, question in likeliest), key=lambda question: -question.mentions)
