"""French tokens, and the spacing that the encoder reads."""

import re
from collections.abc import Iterator

from lcr.language import CLOSING_QUOTE, DASH, OPENING_QUOTE

_TOKEN = re.compile(
    r"""(?P<word>[^\W_ʼ]+(?:['’ʼ‘´`](?!(?<!\b[cdjlmnst].)(?<!qu.)(?![^\W_])))?)
      | (?P<hyphen>(?<=[^\W_])[-‐‑](?=[^\W_]))
      | (?P<dash>[-‐‑‒–—―−─]+)
      | (?P<ellipsis>\.{3,}|…\.*)
      | (?P<opening>[«“„‹])
      | (?P<closing>[»”›])
      | (?P<other>\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_APOSTROPHES = str.maketrans(dict.fromkeys("’ʼ‘´`", "'"))
_FIXED_FORMS = {"hyphen": "-", "dash": DASH, "ellipsis": "..."}
_FIXED_FORMS |= {"opening": OPENING_QUOTE, "closing": CLOSING_QUOTE}
_SPACE_BEFORE = {";", ":", "!", "?", OPENING_QUOTE, CLOSING_QUOTE, DASH}
_NO_SPACE_BEFORE = {",", ".", "...", ")", "-"}
ABBREVIATIONS = frozenset("MM Mm Mme Mlle Mgr Mr Mrs Dr St Ste Me".split())
INITIALS = frozenset({"M", "MM"})
JOINED_PRONOUNS = frozenset(
    "je tu il elle on nous vous ils elles moi toi m' t' le la l' les lui leur en y".split()
)
SAMPLE = """Le soir où Mme Aubertin revint de Rouen, il pleuvait depuis trois jours. Son frère, le capitaine
Léon de Varennes, l'attendait sous le porche avec deux domestiques et la petite Jeanne. — Vous voilà enfin !
s'écria-t-il. Nous vous croyions perdue ; qu'avez-vous fait de M. Girard ? — Je l'ai laissé chez le notaire,
répondit-elle, et tu sais bien qu'il ne me pardonnera jamais... Elle ôta ses gants, regarda les paysans qui
rentraient des champs, puis monta dans sa chambre. CHAPITRE II En 1832, cette maison appartenait à un vieux
médecin dont personne ne connaissait la fortune. « Mes enfants, disait-il, on n'est heureux que chez soi. »"""


def split(text: str) -> Iterator[tuple[str, int, int]]:
    """At every hyphen and after every elision: mentions end there (`dit-il`, `j'ai`)."""
    return ((_standard_form(match), *match.span()) for match in _TOKEN.finditer(text))


def spelled(previous: str, form: str, is_apart: bool) -> str:
    if form in _NO_SPACE_BEFORE or previous in ("-", "(") or previous[1:].endswith("'"):
        return form
    return " " * (is_apart or form in _SPACE_BEFORE or previous in _SPACE_BEFORE or previous == "...") + form


def _standard_form(match: re.Match[str]) -> str:
    if match[0] == '"':
        before = match.string[match.start() - 1 : match.start()].strip("(['’")
        return CLOSING_QUOTE if before.strip() else OPENING_QUOTE
    return _FIXED_FORMS.get(match.lastgroup or "") or match[0].translate(_APOSTROPHES)
