"""What goes along with a move that no reader has looked at, as those of a cast list."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

import numpy as np

from lcr.characters.profiles import gender_and_number, marks_of
from lcr.corrections.correction import ROLES, Move, Traits, Who
from lcr.corrections.revision import Revision
from lcr.document import Span


def moves_along(
    revision: Revision, spans: Iterable[Span], target: Who, staying: Collection[Span] = ()
) -> list[Move]:
    """The mentions, what depends on them but for `staying`, and the turns that they tag."""
    by_source, moves = defaultdict(set), list[Move]()
    for span in spans:
        by_source[revision.owner(span)].add(span)
    for source, chosen in sorted(by_source.items()):
        going = _with_dependents(revision, chosen, source, staying)
        moves += [Move(at=sorted(going), to=target), *_turns(revision, source, going, target)]
    return moves


def usual_name(revision: Revision, spans: Collection[Span]) -> str:
    """The commonest alias, or else description, or else the first mention."""
    ordered = sorted(spans)
    if aliases := Counter(filter(None, map(revision.aliases.get, ordered))):
        return aliases.most_common(1)[0][0]
    wanted = (Counter(filter(None, map(revision.designation, ordered))) or Counter([""])).most_common(1)[0][0]
    return revision.words(next(span for span in ordered if revision.designation(span) == wanted))


def newcomer(revision: Revision, who: Who, spans: Collection[Span]) -> Traits:
    """The name, gender and number that these mentions show."""
    phrases = list(map(revision.words, spans))
    marks = marks_of(phrases, revision.language)
    gender, number = gender_and_number(np.array([marks[phrase] for phrase in phrases]), None)
    return Traits(who=who, name=usual_name(revision, spans), gender=gender, number=number)


def _with_dependents(
    revision: Revision, chosen: set[Span], source: int, staying: Collection[Span]
) -> set[Span]:
    children = defaultdict(list)
    for span in revision.members[source]:
        if span not in staying:
            children[revision.parent(span)].append(span)
    going, waiting = set(chosen), list(chosen)
    while waiting:
        waiting += (found := [child for child in children[waiting.pop()] if child not in going])
        going.update(found)
    return going


def _turns(revision: Revision, source: int, going: set[Span], target: Who) -> Iterator[Move]:
    """A turn's speaker, or addressee, goes with their first mention within it, or else the nearest."""
    spans = sorted(revision.members[source])

    def goes(start: int, end: int) -> bool:
        after = bisect_left(spans, (start, 0))
        around = spans[max(after - 1, 0) : after + 1]
        return min(around, key=lambda span: max(start - span[0], span[0] - end, 0)) in going

    for wanted in ROLES:
        if turns := sorted(turn for turn, role in revision.parts[source] if role == wanted and goes(*turn)):
            yield Move(what=wanted, at=turns, to=target)
