"""Which chains are characters proper, and which are walk-ons or pieces of someone else."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from lcr.characters.resolved import PIECE, PROPER, WALK_ON
from lcr.document import Character, Mention
from lcr.language import Language

# Someone with no name recurs if the same words describe them this often.
# In a short text, once for so many of its mentions will do.
_RECURRING, _MENTIONS_FOR_EACH = 6, 150


def standings(
    text: str, characters: Sequence[Character], mentions: Sequence[Mention], language: Language
) -> dict[int, str]:
    """A chain of pronouns alone, or of words that fit anyone, is a piece."""
    described: dict[int, Counter[str]] = defaultdict(Counter)
    for mention in mentions:
        words = text[mention.start : mention.end].lower()
        if mention.kind != "pronoun" and not language.phrases.FITS_ANYONE.fullmatch(words):
            described[mention.character][words] += 1
    least = min(_RECURRING, 1 + len(mentions) // _MENTIONS_FOR_EACH)

    def standing(character: Character) -> str:
        if character.aliases or character.narrator:
            return PROPER
        if not (words := described[character.id]):
            return PIECE
        return PROPER if max(words.values()) >= least and character.mentions > 1 else WALK_ON

    return {character.id: standing(character) for character in characters}
