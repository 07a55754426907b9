"""One spelling of blanks, apostrophes and dashes, so that offsets do not depend on them."""

import re

from lcr.formats.files import normalised

_LIGATURES = dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", "ff fi fl ffi ffl st st".split(), strict=True))
_SPELLINGS = str.maketrans("’ʼ´‐‑", "'''--", "\xad\u200b\u2060\ufeff\x1a") | str.maketrans(_LIGATURES)
_DASH = re.compile(r"-{2,}|[‒—―─]|(?<!\d)–|–(?!\d)|(?<!\S)[-−](?!\S)|^-")


def tidy(paragraph: str) -> str:
    paragraph = " ".join(respelled(paragraph).split())
    return " ".join(_DASH.sub(" — ", paragraph).split())


def respelled(text: str) -> str:
    """With the letters that `tidy` would give it."""
    return normalised(text).translate(_SPELLINGS)
