"""`— Je pars, dit Julien.` without its tag is an untagged turn whose speaker is known."""

import re

from lcr.attributes.phrases import plain
from lcr.language.lexicon import SPEECH_VERB

# Where a stretch of text starts and ends, and who says it.
Said = tuple[int, int, str]

_TAGGED = re.compile(
    r"(?P<said>[-–—«][^«»]*?)(?P<mark>,|\s?(?:[!?…]|\.\.\.)) (?:lui )?(?:s['’])?(?P<verb>[a-zé]+) "
    r"(?P<name>(?:M\. |(?:Mme|Mlle|madame|mademoiselle|monsieur) )?(?:de )?[A-ZÉ][\w-]+(?: [A-ZÉ][\w-]+)?)"
    r"(?: (?:en|avec|d['’]un|d['’]une|à|sans|\w+ment)\b[^.,;:!?«»A-Z]*"
    r"|, (?:en|avec|d['’]un|d['’]une) [^.,;:!?«»A-Z]*)?"
    r"(?P<end>\.|\s?;|,(?= (?:(?:je|vous|nous|tu|mais|ce|on|ne)\b|[jc]['’])))(?P<rest>[^«»]*»?)"
)
_ANOTHER_TAG = re.compile(r"(?:[aé]-t|[di]t|ait)-(?:il|elle)\b.{0,2}[,.;]|(?:ajouta|continua|reprit|dit)-")


def with_tags_hidden(text: str) -> tuple[str, list[Said]]:
    """Cuts every second tag that is a verb of speech, a name and perhaps a manner, alone in its paragraph."""
    paragraphs, hidden, place, seen = [], [], 0, 0
    for paragraph in text.split("\n\n"):
        tag = _TAGGED.fullmatch(paragraph)
        is_alone = tag and not _ANOTHER_TAG.search(paragraph) and tag["name"] not in tag["rest"]
        if tag and is_alone and SPEECH_VERB.fullmatch(plain(tag["verb"])) and (seen := seen + 1) % 2 == 0:
            paragraph = tag["said"] + (tag["end"] if tag["mark"] == "," else tag["mark"]) + tag["rest"]
            hidden.append((place, place + len(paragraph), tag["name"]))
        paragraphs.append(paragraph)
        place += len(paragraph) + 2
    return "\n\n".join(paragraphs), hidden
