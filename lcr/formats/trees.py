"""A sentence's tree from its mentions alone, for formats that must have one."""

from collections.abc import Iterable

ROOT = -1


def governors(length: int, mentions: Iterable[tuple[int, int, int]]) -> tuple[list[int], dict[range, int]]:
    """Each word's governor, and the head of each (first word, last word, head) in that tree.

    A mention's words hang from its head, and all else from one root. A head that lies in a shorter
    mention gives way to that one's head, since only that word can hang from outside it.
    """
    above = [ROOT] * length
    heads: dict[range, int] = {}
    for first, last, head in sorted(mentions, key=lambda mention: mention[1] - mention[0]):
        words = range(first, last + 1)
        while above[head] in words:
            head = above[head]
        heads[words] = top = head
        # Where mentions cross, the head may already hang from outside this one.
        while above[top] != ROOT:
            top = above[top]
        for word in words:
            if above[word] == ROOT and word != top:
                above[word] = head
    tops = [word for word in range(length) if above[word] == ROOT]
    mentioned = set(heads.values())
    root = next((word for word in tops if word not in mentioned), tops[0])
    return [
        root if governor == ROOT and word != root else governor for word, governor in enumerate(above)
    ], heads
