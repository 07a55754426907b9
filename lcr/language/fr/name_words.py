"""The words around French names, and those that only look like one."""

import re

# What tells two bearers of a surname apart, written before it or after.
GENERATIONS = {
    **dict.fromkeys("pere mere vieux vieil vieille aine ainee".split(), "elder"),
    **dict.fromkeys("fils fille jeune petit petite cadet cadette".split(), "younger"),
}
KIN = frozenset("pere mere fils fille femme veuve".split())
RELATIVES = frozenset("fils fille femme frere soeur cousin cousine".split())
OWNERS = frozenset("mon ma ton ta son sa notre votre leur".split())
SUFFIXES = frozenset("pere mere fils aine ainee cadet cadette".split())
PARTICLES = frozenset("de d' du des la le l' van von di da del".split())
PLURALS = frozenset("les aux ces mm messieurs mesdames mesdemoiselles famille".split())
INDEFINITES = frozenset("un une quelque chaque aucun aucune tout".split())

# Capitalised, and borne by whoever holds the rank.
HONORIFICS = frozenset(
    """eminence majeste excellence altesse grace seigneurie saintete honneur grandeur reverence
    milord milady""".split()
)
# A narrator who keeps using one of these alone has made it a name.
BARE_TITLES = frozenset({"milady", "milord"})
OATH = re.compile(
    r"fichtre|bigre|diantre|peste|malepeste|dame|helas|bah|ouf|bravo|sapristi|saperlotte|sacristi|pardi(ne|e)?"
    r"|\w+(bleu|dieu|diou[sx]?|dienne|guenne|gue)|ventre-saint-gris"
)
# After an article these say where someone is from.
PEOPLES = re.compile(
    r"""(francais|anglais|ecossais|irlandais|hollandais|polonais|portugais|hongrois|suedois|danois|chinois
    |japonais|bearnais|lyonnais|marseillais|genevois|bavarois|allemand|normand|flamand|picard|savoyard
    |espagnol|italien|prussien|autrichien|parisien|alsacien|egyptien|indien|bohemien|venitien|sicilien
    |europeen|americain|africain|romain|napolitain|lorrain|gascon|breton|bourguignon|saxon|auvergnat
    |teuton|magyar|serbe|provencal|russe|suisse|belge|corse|arabe|cosaque|basque|turc|grec|juif|juive)(e|ne|que)?s?""",
    re.VERBOSE,
)
ORDINAL = re.compile(r"(?=[IVX]{2}|[VX]|Ier)(X{0,2}(IX|IV|V?I{0,3}))(er|e)?")
