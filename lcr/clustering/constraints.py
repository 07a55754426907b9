"""What a user's cast list says about mentions: each bound one belongs to one of a set of rows."""

from dataclasses import dataclass, field

from lcr.arrays import Ints

Rows = frozenset[int]


@dataclass
class Constraints:
    """The rows that each chain may still be. A chain that is absent may be anyone."""

    rows: dict[int, Rows] = field(default_factory=dict)

    @classmethod
    def of_chains(cls, bound: dict[int, Rows], chains: Ints) -> "Constraints":
        constraints = cls()
        for mention, rows in bound.items():
            chain = int(chains[mention])
            constraints.rows[chain] = constraints.rows.get(chain, rows) & rows
        return constraints

    def allow(self, one: int, other: int) -> bool:
        return one not in self.rows or other not in self.rows or bool(self.rows[one] & self.rows[other])

    def join(self, host: int, guest: int) -> None:
        if (rows := self.rows.pop(guest, None)) is not None:
            self.rows[host] = self.rows.get(host, rows) & rows

    def settled(self) -> dict[int, int]:
        """The row of each chain that can only be one."""
        return {chain: min(rows) for chain, rows in self.rows.items() if len(rows) == 1}


def with_rows_joined(chains: Ints, bound: dict[int, Rows]) -> Ints:
    """Make one chain of all that can only be the same row."""
    hosts: dict[int, int] = {}
    target = list(range(len(chains)))
    for chain, row in Constraints.of_chains(bound, chains).settled().items():
        target[chain] = hosts.setdefault(row, chain)
    joined = chains.copy()
    joined[:] = [target[chain] for chain in chains]
    return joined
