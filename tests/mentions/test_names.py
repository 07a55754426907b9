from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lcr
from lcr.document import reading_order
from lcr.language.tokens import tokenize
from lcr.mentions.names import widened, with_whole_names
from lcr.papers.mscaw.chains import NO_ANTECEDENT, Found
from tests.support import FRENCH


@pytest.mark.parametrize(
    ("text", "part", "whole"),
    [
        ("Bon, pensa Monte-Cristo.", "Monte", "Monte-Cristo"),
        ("Bon, pensa Monte-Cristo.", "Cristo", "Monte-Cristo"),
        ("Bon, pensa MONTE‑CRISTO.", "MONTE", "MONTE‑CRISTO"),
        ("Voici le comte de Saint-Éloi.", "le comte de Saint", "le comte de Saint-Éloi"),
        ("Jean-Marie-Paul dort.", "Marie", "Jean-Marie-Paul"),
        ("Вошёл Салтыков-Щедрин.", "Щедрин", "Салтыков-Щедрин"),
        ("Oui, dit-il.", "il", "il"),
        ("CONSERVEZ-MOI LA MÉMOIRE", "MOI", "MOI"),
        ("Aimez-Le toujours.", "Le", "Le"),
        ("Paul - Marie", "Paul", "Paul"),
        ("Paul—Marie", "Paul", "Paul"),
    ],
)
def test_a_span_holds_all_of_a_hyphenated_name_and_a_pronoun_stays_apart(text, part, whole):
    tokens, start = tokenize(text, FRENCH), text.index(part)
    (span,) = tokens.offsets(widened(tokens.covering([(start, start + len(part))]), tokens))
    assert text[slice(*span)] == whole


def test_the_halves_of_a_name_are_one_mention_as_sure_as_the_surer():
    found = {(0, 0): 0.6, (2, 2): 0.9, (4, 4): 0.7}
    assert with_whole_names(found, tokenize("Monte-Cristo voit Albert", FRENCH)) == {(0, 2): 0.9, (4, 4): 0.7}


@given(
    st.lists(st.sampled_from(["Jean-", "Paul ", "dit-", "Il ", ". ", "Anne-" * 120]), min_size=1), st.data()
)
def test_mentions_stay_ordered_in_their_sentence_and_never_cross(pieces, data):
    tokens, found = tokenize("".join(pieces), FRENCH), {}
    for start, end in tokens.sentence_ranges():
        edge = st.integers(start, end - 1)
        for span in data.draw(st.lists(st.tuples(edge, edge), max_size=4)):
            found[min(span), max(span)] = data.draw(st.floats(0.5, 1))
    kept = with_whole_names(found, tokens)
    assert list(kept) == sorted(kept, key=reading_order) == widened(kept, tokens)
    assert {tokens.sentences[first] for first, _ in kept} == {tokens.sentences[first] for first, _ in found}
    assert all(tokens.sentences[first] == tokens.sentences[last] for first, last in kept)
    assert not any(a < c <= b < d for (a, b), (c, d) in combinations(kept, 2))


@pytest.mark.parametrize("model", ["fast", "multilingual"])
def test_a_model_that_finds_half_a_name_gives_all_of_it(monkeypatch, model):
    halves = [Found(head, (head, head), NO_ANTECEDENT, 0.9, 0, 0) for head in (1, 3)]
    monkeypatch.setattr("lcr.models.resolvers.word_level.find_mentions", lambda *_, **__: halves)
    monkeypatch.setattr("lcr.mentions.spans.SpanDetector.detect", lambda *_: {m.span: 0.9 for m in halves})
    result = lcr.resolve("Alors Monte-Cristo sortit.", model=model, progress=False)
    assert [result.text[m.start : m.end] for m in result.mentions] == ["Monte-Cristo"]
