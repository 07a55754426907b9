"""French names, as the rest of the package asks about them."""

import re
from collections import defaultdict
from collections.abc import Sequence

from lcr.language import MentionTable, Name, Party, Tokens, plain
from lcr.language.fr import lexicon, name_words, titles
from lcr.language.fr.name_reading import NameReader, unabbreviated
from lcr.language.fr.name_spelling import Use
from lcr.language.terms import MAIDEN, MAN, WIFE

ABBREVIATED_TITLES, BARE_TITLES = titles.ABBREVIATED_TITLES, name_words.BARE_TITLES
GENERATIONS, PARTICLES = name_words.GENERATIONS, name_words.PARTICLES
OFFICES = frozenset(titles.RANKS) - name_words.RELATIVES
LEADING, OWNING, CONJUNCTIONS = PARTICLES | {"au"}, frozenset({"de", "d'"}), frozenset({"et", "ou", "ni"})
UNSEARCHED = frozenset("le la les l' un une de d' du des au aux".split())
GROUP_PREFIX = "les "
# Whom each of these addresses.
STYLES: dict[str, tuple[str, ...]] = {
    "eminence": ("cardinal",),
    "majeste": ("roi", "reine", "empereur", "imperatrice"),
    "saintete": ("pape",),
}
PLACES = frozenset(
    """rue place hotel chateau maison quai porte pont boulevard avenue eglise chapelle ville village bourg
    terre duche comte fosse puits route regiment compagnie saint sainte palais""".split()
)
# Between two names, these say that they are one person's.
ALIASING = re.compile(
    r"(, )?(nee|dite?|(devenu|surnomme|appele|nomme)e?|alias|autrement dit|ou plutot|autrefois|jadis"
    r"|c' (est|etait)( - a - dire)?|(qui )?(s' appel|se nomm)\w+|sous le nom d[e']|n' etait autre qu[e'])"
)
# In a label, these say only whether their bearer is a man, a married woman or a girl.
_PLAIN_TITLES = frozenset("m mme mlle mgr seigneur sieur dame".split())
_GLUED_PARTICLE = re.compile(r"^(des|de|du|la|le)(?=...)")


def find_names(text: str, tokens: Tokens, table: MentionTable) -> dict[int, tuple[Name, str]]:
    book, uses = NameReader(tokens, table), defaultdict(list)
    found = {mention: read for mention in range(len(table)) if (read := book.read(mention))}
    for mention, (name, span) in found.items():
        uses[name, "".join(map(unabbreviated, book.words[slice(*span)]))].append(mention)
    aliases, usual = dict[int, str](), dict[str, str]()
    for (name, _), mentions in sorted(uses.items(), key=lambda use: -len(use[1])):
        spelled = book.spelling(text, name, [Use(table.first[row], *found[row][1]) for row in mentions])
        aliases |= dict.fromkeys(mentions, usual.setdefault(plain(spelled), spelled))
    return {mention: (name, aliases[mention]) for mention, (name, _) in found.items()}


def read_party(forms: Sequence[str]) -> Party:
    """With no book around it, so every word that is no title or particle is a name."""
    spelled = (ABBREVIATED_TITLES.get(word, word) for word in map(plain, forms))
    words = [word for word in spelled if word[:1].isalnum() and word not in lexicon.PARTICLES]
    borne = [word for word in words if word in titles.IN_LABELS]
    is_female = not titles.FEMALE_TITLES.isdisjoint(borne)
    civility = MAIDEN if "mlle" in borne else WIFE if is_female else MAN * bool(borne)
    rank = next((title for title in borne if title not in _PLAIN_TITLES), "")
    return Party(tuple(word for word in words if word not in borne), civility, rank)


def stem(given: str) -> str:
    """One for `George` and `Georges`, and for `Anna` and `Anna-Maria`."""
    return given.partition("-")[0].removesuffix("s")


def parts_of(word: str) -> set[str]:
    """`Dubois` is like `Du Bois`, and `Jean-Paul` like `Jean`."""
    return {word, _GLUED_PARTICLE.sub("", word), *word.split("-")} - {"saint", "sainte", "de", "le", "la"}
