import pytest

from lcr.formats import sacr
from lcr.language import terms as roles
from lcr.language.terms import FEMALE, MALE, NAME, NOUN, PLURAL, PRONOUN, UNMARKED
from lcr.language.tokens import tokenize
from lcr.mentions.table import describe
from tests.support import FRENCH


def described(source):
    document = sacr.parse(source, "test")
    tokens = tokenize(document.text, FRENCH)
    return describe(tokens, tokens.covering(document.spans()))


@pytest.mark.parametrize(
    ("words", "kind", "marks", "title", "names"),
    [
        ("elle-même", PRONOUN, FEMALE, "", ()),
        ("Monsieur Delmare", NAME, MALE, "m", ("delmare",)),
        ("Mme Delmare", NAME, FEMALE, "mme", ("delmare",)),
        ("le jeune Edmond Dantès", NAME, MALE, "", ("edmond", "dantes")),
        ("la fille de {b Morrel}", NOUN, FEMALE, "", ()),
        ("un habitant de Marseille", NOUN, MALE, "", ()),
        ("le chevalier et Manon", NOUN, PLURAL, "", ()),
        ("la victime", NOUN, UNMARKED, "", ()),
    ],
)
def test_what_a_mentions_words_say(words, kind, marks, title, names):
    phrase = described(f"On vit {{a {words}}} partir.").phrases[0]
    assert (phrase.kind, phrase.marks, phrase.title, phrase.names) == (kind, marks, title, names)


def test_parts_in_a_dialogue():
    table = described(
        "{a Je} vis {b Paul}.\n\n— {a Marie}, {b je} {a vous} attends, dit-{b il}.\n\n— {a Moi} ?"
    )
    told, spoken = [roles.NARRATOR, roles.TOLD], [roles.VOCATIVE, roles.SPEAKER, roles.ADDRESSEE]
    assert table.role.tolist() == [*told, *spoken, roles.TAG, roles.SPEAKER]
    assert table.turn.tolist() == [0, 0, 1, 1, 1, 1, 2]
