import numpy as np

from lcr.formats import sacr
from lcr.language.terms import FEMALE, MALE, UNMARKED
from lcr.language.tokens import tokenize
from lcr.mentions.table import describe
from tests.support import FRENCH, definitions

gender = definitions("elephant/chapters/gender")


def test_each_step_adds_to_the_one_before(shared):
    document = sacr.parse(
        "Voici {a Hélène}, {a chère enfant}, {a qui} suit {b Camille} et {c le comte}.", "t"
    )
    tokens = tokenize(document.text, FRENCH)
    table = describe(tokens, tokens.covering(document.spans()))
    insee = gender.read_first_names(shared / "upstream" / "french" / "insee-first-names.tsv", 20, 0.98)
    rules = gender.by_rules(table, tokens)
    named = gender.with_first_names(rules, table, insee)
    assert rules.tolist() == [UNMARKED, FEMALE, UNMARKED, UNMARKED, MALE]
    assert named.tolist() == [FEMALE, FEMALE, UNMARKED, UNMARKED, MALE]
    assert gender.propagated(named, np.array(document.chains())).tolist() == [FEMALE] * 3 + [UNMARKED, MALE]


def test_the_majority_overrules_and_a_tie_does_not():
    genders = np.array([MALE, MALE, FEMALE, MALE, FEMALE, UNMARKED])
    assert gender.propagated(genders, np.array([0, 0, 0, 1, 1, 1])).tolist() == [MALE] * 4 + [
        FEMALE,
        UNMARKED,
    ]
