import numpy as np
import pytest

from lcr.arrays import numbered
from lcr.characters.questions import questions
from lcr.language.tokens import tokenize
from lcr.mentions.table import describe
from lcr.names.identities import CloseCall
from lcr.names.reading import read_names
from tests.support import FRENCH, marked


@pytest.mark.parametrize(("other_names", "stake"), [(4, 6), (5, 2)])
def test_the_stake_is_what_a_yes_would_move(other_names, stake):
    source = "[Lise|a] entra. " * 9 + "[Anne|b] rit. " * other_names + "Enfin [Breuil|b] dit qu'[il|b] part."
    document = marked(source)
    tokens, spans = tokenize(document.text, FRENCH), document.spans()
    names = read_names(document.text, tokens, describe(tokens, tokens.covering(spans)))
    roots = np.arange(len(spans)).clip(max=len(spans) - 2)
    call = CloseCall([names.of_mentions[0]], [names.of_mentions[-2]], 0.4)
    (question,) = questions([call], names, spans, numbered(document.chains()), roots)
    assert (question.aliases, question.mentions) == (("Breuil",), stake)
