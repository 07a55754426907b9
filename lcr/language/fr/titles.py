"""The titles that go with a French name."""

from lcr.language.terms import MAIDEN, MAN, WIFE

ABBREVIATED_TITLES = {
    "monsieur": "m", "mr": "m", "madame": "mme", "mademoiselle": "mlle", "monseigneur": "mgr",
    "messieurs": "mm", "dr": "docteur",
}  # fmt: skip

# The shipped models learned from phrases that were read without the titles marked `*` or `**`, so phrases
# are still read so. Headings and labels are read without those marked `**`.
_TITLES = {
    MAN: "m mgr messire sir signor don dom sieur* seigneur* citoyen**",
    WIFE: "mme mrs mistress signora dona dame* citoyenne**",
    MAIDEN: "mlle miss demoiselle**",
    "his rank": """lord maitre sire frere oncle cousin roi prince duc marquis comte vicomte baron chevalier
        empereur abbe cardinal capitaine colonel general lieutenant commandant major sergent marechal amiral
        docteur professeur president saint commandeur* chanoine* conseiller* cure** vicaire** milord**
        notaire** eveque** juge**""",
    "her rank": """lady soeur tante cousine veuve reine princesse duchesse marquise comtesse vicomtesse
        baronne imperatrice sainte presidente* marechale* generale* chanoinesse* abbesse* conseillere*
        milady**""",
    "his kin": "pere fils**",
    "her kin": "mere fille** femme**",
    "group": "mm famille",
}
_SAME_RANK = {"cure": "abbe", "vicaire": "abbe", "milord": "lord", "milady": "lady", "notaire": "maitre"}


def _of(*kinds: str, stars: int = 2) -> frozenset[str]:
    marked = (title for kind in kinds for title in _TITLES[kind].split())
    return frozenset(title.rstrip("*") for title in marked if title.count("*") <= stars)


TITLES, IN_LABELS = _of(*_TITLES), _of(*_TITLES, stars=1)
IN_PHRASES = _of(*_TITLES, stars=0).union(ABBREVIATED_TITLES)
FEMALE_TITLES = _of(WIFE, MAIDEN, "her rank", "her kin")
CIVILITIES = {title: civility for civility in (MAN, WIFE, MAIDEN) for title in _of(civility)}
RANKS = {title: _SAME_RANK.get(title, title) for title in _of("his rank", "her rank")}
