"""The parties to letters and plays bind mentions as a cast list does, and give way to it."""

from collections import Counter, defaultdict

from lcr.clustering.constraints import Rows


def with_parties(bound: dict[int, Rows], parties: dict[int, int], cast_rows: int) -> dict[int, Rows]:
    """A party is the row that the list gives to most of its names, or else a further row."""
    votes: dict[int, Counter[Rows]] = defaultdict(Counter)
    for mention in sorted(parties.keys() & bound.keys()):
        if len(bound[mention]) == 1:
            votes[parties[mention]][bound[mention]] += 1
    rows = {party: counts.most_common(1)[0][0] for party, counts in votes.items()}
    return {
        mention: rows.get(party, frozenset({cast_rows + party})) for mention, party in parties.items()
    } | bound
