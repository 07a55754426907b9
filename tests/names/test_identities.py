import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lcr.evaluation.casts import cast_score, characters_of
from lcr.language.terms import FEMALE
from lcr.language.tokens import tokenize
from lcr.linking.scores import AntecedentScores
from lcr.mentions.table import describe
from lcr.names.cast import bindings, owners_of
from lcr.names.evidence import NameEvidence
from lcr.names.pairs import name_pairs
from lcr.names.passages import Passages
from lcr.names.reading import UNNAMED, read_names
from lcr.names.ties import find_ties
from lcr.speech.speakers.cues import find_cues
from lcr.speech.turns.dialogue import Dialogue
from tests.support import FRENCH, JUDGE, marked

RAIN = "La pluie tombait sur la ville. "


def read(source, merged=()):
    """With a ranker that links nothing and knows each sex from the chain's name.

    The merger alone puts the chains in `merged` together, and leaves every other mention apart.
    """
    document = marked(source)
    tokens, count = tokenize(document.text, FRENCH), len(document.mentions)
    table, dialogue = describe(tokens, tokens.covering(document.spans())), Dialogue.of([], len(tokens))
    is_woman = np.array([label.startswith("f") for _, _, label, _ in document.labelled()]) | (
        table.marks == FEMALE
    )
    marks = np.eye(3, dtype=np.float32)[is_woman.astype(int)]
    marks[[label.startswith("unsure") for _, _, label, _ in document.labelled()]] = 0.3, 0.7, 0
    scores = AntecedentScores(np.arange(count)[:, None], *np.zeros((2, count, 1), np.float32), marks)
    names = read_names(document.text, tokens, table)
    cues = find_cues(tokens, table, dialogue, [])
    chains = np.where(
        [label.startswith(merged) for _, _, label, _ in document.labelled()], count, np.arange(count)
    )
    ties = find_ties(tokens, table, scores, chains, dialogue, cues, names.of_mentions != UNNAMED)
    return document, names, ties, Passages(tokens.starts[table.first], scores.links())


def owners(source, merged=()):
    document, *evidence = read(source, merged)
    return document, owners_of(*evidence, JUDGE)


def book_of(*uses):
    return "".join(f"On vit [{name}|{who}]. {RAIN}" for _ in range(6) for name, who in uses)


@pytest.mark.parametrize(
    "uses",
    [
        [("Mme Lormel", "f"), ("Mlle Lormel", "fille"), ("M. Lormel", "a"), ("Lormel", "a")],
        [("Lormel", "a"), ("la Lormel", "f"), ("les Lormel", "b")],
        [("Pierre Lormel", "a"), ("Jacques Lormel", "b"), ("Pierre", "a"), ("Jacques", "b")],
        [("Pierre Lormel", "a"), ("Mme Pierre Lormel", "f"), ("M. Pierre Lormel", "a")],
        [("Louis XI", "a"), ("Louis XIII", "b"), ("le roi Louis XIII", "b")],
        [
            ("l'abbé Lormel", "a"),
            ("M. l'abbé Lormel", "a"),
            ("Mme de Varenne", "f"),
            ("Mme de Valette", "fb"),
        ],
        [
            ("Lise", "f"),
            ("Mlle Lise", "f"),
            ("Lise Lormel", "f"),
            ("Mlle Lise Lormel", "f"),
            ("Mme Lormel", "fb"),
        ],
    ],
)
def test_relatives_stay_apart_and_one_persons_names_join(uses):
    document, found = owners(book_of(*uses))
    pairs = set(zip(document.chains(), found.of_mentions.tolist(), strict=True))
    assert len(pairs) == len(document.characters) == len({owner for _, owner in pairs})


@pytest.mark.parametrize("full_name_is", ["a", "unsure"])
@pytest.mark.parametrize("surname", ["Zor", "Zorel", "Zorelmontier"])
@pytest.mark.parametrize("men, women", [(4, 2), (2, 4), (3, 3)])
def test_a_man_and_a_woman_stay_apart_even_if_the_merger_joins_them(full_name_is, surname, men, women):
    man, woman = book_of((surname, "a")) * men, book_of(("Ilka", "unsure")) * women
    _, found = owners(man + woman + f"On vit [Ilka {surname}|{full_name_is}].", merged=("a", "unsure"))
    assert found.of_mentions[0] != found.of_mentions[-2]


@pytest.mark.parametrize("surname", ["Zor", "Zorel", "Zorelmontier"])
@pytest.mark.parametrize(("full_names", "is_alike"), [(1, False), (6, True)])
def test_how_alike_two_identities_are_does_not_depend_on_a_words_length(surname, full_names, is_alike):
    source = book_of(("Ilka", "a")) + f"On vit [Ilka {surname}|a]. " * full_names + book_of((surname, "b"))
    _, names, ties, _ = read(source)
    assert name_pairs(NameEvidence(names, ties, {}), np.array([0, 0, 1])).features["alike"].tolist() == [
        is_alike
    ]


@pytest.mark.parametrize("other", ["Dubois", "Du Bois", "Duboiss", "Dubois-Varna"])
def test_another_spelling_is_alike(other):
    _, names, ties, _ = read(book_of(("Ilka", "f"), ("M. Dubois", "a"), (other, "a")))
    pairs = name_pairs(NameEvidence(names, ties, {}), np.arange(3))
    assert ({*pairs.host, *pairs.guest}, pairs.features["alike"].tolist()) == ({1, 2}, [True])


def test_one_mademoiselle_keeps_a_daughter_from_her_mother():
    source = book_of(("Ilka", "f")) + "On vit [Mlle Ilka Lormel|f]. " + book_of(("Mme Lormel", "femme"))
    _, names, ties, _ = read(source)
    assert name_pairs(NameEvidence(names, ties, {}), np.array([0, 0, 1])).possible.tolist() == [False]


def test_a_few_signs_of_two_people_weigh_less_in_a_long_book():
    def weight(rounds):
        together = f"On vit [Lormel|a] et [le comte de Lormel|a]. {RAIN}" * 4
        _, names, ties, _ = read(book_of(("Lormel", "a"), ("le comte de Lormel", "a")) * rounds + together)
        return name_pairs(NameEvidence(names, ties, {}), np.arange(2)).features["listed"].item()

    assert 0 < weight(30) < weight(1) / 3


def test_a_full_name_joins_its_parts_whatever_sex_the_surname_suggests():
    _, found = owners(book_of(("Pierre", "a"), ("Pierre Varna", "a"), ("Varna", "unsure")) * 4)
    assert len(set(found.of_mentions.tolist())) == 1


def test_a_shared_surname_goes_by_passage_and_its_confidence_says_so():
    father = ("On vit [Pierre Lormel|a]. Puis [Lormel|a] sortit. " + RAIN) * 8
    son = ("On vit [Jacques Lormel|b]. Puis [Lormel|b] sortit. " + RAIN) * 12
    document, found = owners(father + RAIN * 3000 + son)
    assert len(set(zip(document.chains(), found.of_mentions.tolist(), strict=True))) == 2
    assert len(set(found.of_mentions.tolist())) == 2 and 0.25 < found.sure.min() < 1


def test_headings_come_before_the_judge():
    _, found = owners(book_of(("Lormel", "a"), ("M. Lormel", "a")))
    rows = bindings(found, {0: 0, 2: 0, 1: 1})
    assert (rows[0], rows[1], rows[4]) == ({0}, {1}, {0})


NAMES = ["Lise", "Mme Lormel", "Mlle Lormel", "M. Lormel", "les Lormel", "Lise Lormel", "Lormel", "il"]


@given(st.lists(st.sampled_from(NAMES), min_size=1, max_size=30))
def test_no_identity_holds_a_man_and_a_woman_or_a_group(names):
    _, found = owners("".join(f"On vit [{name}|a], " for name in names))
    for owner in set(found.of_mentions.tolist()) - {UNNAMED}:
        own = {name for name, whose in zip(names, found.of_mentions, strict=True) if whose == owner}
        assert "les Lormel" not in own or len(own) == 1
        assert "M. Lormel" not in own or not own & {"Mme Lormel", "Mlle Lormel"}


def test_the_cast_score_of_a_case_worked_out():
    names = [(0, 2, "A"), (3, 5, "A"), (6, 8, "B"), (9, 11, "C")]
    # The shortest mention over a name's last letter counts, and the last name has none.
    characters = characters_of(names, [(0, 8), (1, 2), (3, 5)], [7, 7, 7])
    assert characters[:3] == [7, 7, 7] and characters[3] != 7
    precision = (2 / 3 + 2 / 3 + 1 / 3 + 1) / 4
    assert cast_score(names, characters) == pytest.approx(
        {"b_cubed": 200 * precision / (precision + 1), "right": 1, "fused": 2}
    )
