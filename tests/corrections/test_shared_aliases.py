import numpy as np
import pytest

from lcr.attributes.table import describe
from lcr.characters.profiles import profiles
from lcr.clustering.evidence import gather
from lcr.clustering.merging import Clustering
from lcr.corrections.cast import bind, cluster_with_cast
from lcr.corrections.shared_aliases import settled
from lcr.formats.cast_list import CastRow
from lcr.language.tokens import tokenize
from lcr.linking.scores import AntecedentScores

TEXT = "Il vit Marc. " + "La pluie tombait. " * 40 + "Il vit Vidal, puis Henri, puis encore Henri."
TOKENS = tokenize(TEXT)
PLACES = np.array([(i, i) for i, form in enumerate(TOKENS.forms) if form in ("Marc", "Vidal", "Henri")])
NO_NAMESAKES = [frozenset({0}), frozenset({1})]


def unscored(table):
    zeros = (np.zeros((len(table), width), np.float32) for width in (1, 1, 3))
    return gather(table, AntecedentScores(np.arange(len(table))[:, None], *zeros))


def rows_given(chains):
    """`chains` are the model's. Both rows of its table now have the alias `Henri`."""
    aliases = ("Marc", "Henri"), ("Vidal", "Henri")
    table, spans = describe(TOKENS, PLACES), TOKENS.offsets(PLACES)
    cast = [CastRow(own[0], own, named_at=span[0]) for own, span in zip(aliases, spans, strict=False)]
    bound = bind(cast, TOKENS, spans, table)
    decided = settled(unscored(table), bound, frozenset({0, 1}), NO_NAMESAKES, np.array(chains))
    return [sorted(decided[mention]) for mention in range(4)]


def test_unedited_rows_keep_their_mentions():
    assert rows_given(chains=[0, 1, 1, 0]) == [[0], [1], [1], [0]]


def test_an_alias_that_was_added_to_a_second_row_goes_by_passage():
    assert rows_given(chains=[0, 1, 0, 0]) == [[0], [1], [1], [1]]


@pytest.mark.parametrize(("chains", "rows"), [([0, 1, 2, 2], [0, 1, 1]), ([0, 1, 0, 0], [0, 0, 0])])
def test_a_row_with_no_alias_of_its_own_takes_a_chain_that_is_no_others(chains, rows):
    table, cast = describe(TOKENS, PLACES), [CastRow("Marc", ("Henri",)), CastRow("Le père", ("Henri",))]
    bound = bind(cast, TOKENS, TOKENS.offsets(PLACES), table)
    decided = settled(unscored(table), bound, frozenset(), NO_NAMESAKES, np.array(chains))
    assert [decided[mention] for mention in (0, 2, 3)] == [{row} for row in rows]


def test_a_heroine_who_is_rarely_named_in_full_keeps_her_name():
    text = "Il vit Alix Sézannek. " + "La pluie tombait. " * 40 + "Il vit Alix Regbrenz, puis Alix. " * 11
    tokens = tokenize(text)
    starts = [i for i, form in enumerate(tokens.forms) if form == "Alix"]
    places = np.array([(i, i + (tokens.forms[i + 1] != ".")) for i in starts])
    table, chains = describe(tokens, places), np.array([0] + [1, 0] * 11)
    cast = [CastRow(f"Alix {surname}", ("Alix",)) for surname in ("Sézannek", "Regbrenz")]
    bound = bind(cast, tokens, tokens.offsets(places), table)
    decided = settled(unscored(table), bound, frozenset(), NO_NAMESAKES, chains)
    assert decided == {m: {c} for m, c in enumerate(chains)}


@pytest.mark.parametrize("heroine", [0, 1])
def test_a_name_stays_with_its_row_when_the_model_joins_its_two_bearers(monkeypatch, heroine):
    tokens = tokenize("Il vit Alix Sézannek. " + "Il vit Alix Regbrenz. " * 2 + "Il vit Alix. " * 30)
    starts = [i for i, form in enumerate(tokens.forms) if form == "Alix"]
    places = np.array([(i, i + (tokens.forms[i + 1] != ".")) for i in starts])
    table, joined = describe(tokens, places), Clustering(np.zeros(33, np.int64), np.ones(33, np.float32))
    monkeypatch.setattr("lcr.corrections.cast.cluster", lambda *_: joined)
    cast = [CastRow("Alix Regbrenz", ("Alix",))]
    cast.insert(heroine, CastRow("Alix", ("Alix Sézannek",)))
    bound = bind(cast, tokens, tokens.offsets(places), table)
    _, decided = cluster_with_cast(None, unscored(table), cast, bound)
    assert [decided[m] for m in range(33)] == [{heroine}, *[{1 - heroine}] * 2, *[{heroine}] * 30]


def test_a_group_is_not_named_after_its_first_member():
    text = "Le mariage de Marc et de Myra approchait."
    tokens, spans = tokenize(text), [(14, 29), (14, 18), (25, 29)]
    table = describe(tokens, tokens.covering(spans))
    cast = profiles(text, tokens, spans, table, np.arange(3), None)
    assert [(c.name, c.aliases) for c in cast.values()] == [
        ("Marc et de Myra", ()),
        ("Marc", ("Marc",)),
        ("Myra", ("Myra",)),
    ]
    assert bind([CastRow("Marc", ())], tokens, spans, table).keys() == {1}
