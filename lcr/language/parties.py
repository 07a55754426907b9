"""The titles by which headings and labels call one person in several ways. Lower case and unaccented."""

from lcr.language import lexicon

# These say only whether their bearer is a man, a married woman or a girl.
PLAIN_TITLES = frozenset("m mme mlle mgr seigneur sieur dame".split())
_FEMALE_OFFICES = frozenset("presidente marechale generale chanoinesse abbesse conseillere".split())
TITLES = lexicon.TITLES | PLAIN_TITLES | _FEMALE_OFFICES | {"commandeur", "chanoine", "conseiller"}
FEMALE_TITLES = (lexicon.FEMALE_WORDS & TITLES) | _FEMALE_OFFICES
