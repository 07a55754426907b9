import pytest

from lcr.corrections.cast import apply_cast
from lcr.formats.cast_list import CastRow
from tests.support import as_marked, cast_of

RAIN = "La pluie tombait. " * 900
SWALLOWED = (
    "On vit [Jean|a], et [il|a] rit. " * 5 + "On vit [Jean Roux|a]. Puis [Salomon|a] prit [son|a] manteau. "
)
OTHERS = "On vit [Lise|b], et [elle|b] suivit [le curé|c]. "


def applied(source, *rows):
    return apply_cast(as_marked(source), rows)


def test_a_swallowed_minor_character_leaves_with_his_pronouns_and_nothing_else_changes():
    before, done = as_marked(SWALLOWED + OTHERS), applied(SWALLOWED + OTHERS, CastRow("Salomon"))
    assert cast_of(done.book) == cast_of(before) | {
        "Jean": ["Jean", "il"] * 5 + ["Jean Roux"],
        "Salomon": ["Salomon", "son"],
    }
    assert done.changes == ["split: Salomon from Jean (2 mentions)"]
    assert set(before.characters[1:]) <= set(done.book.characters)


def test_a_fuller_name_is_the_whole_character():
    done = applied(SWALLOWED, CastRow("Jean Roux", gender="female"))
    assert list(cast_of(done.book)) == ["Jean Roux"]
    assert done.changes == ["renamed: Jean is now Jean Roux", "changed: Jean Roux is now female"]


def test_a_relative_is_not_the_whole_character():
    source = "On vit [Roux|a]. " * 5 + "On vit [Jean Roux|a], [Paul Roux|a] et [Roux père|a]."
    for name in ("Paul Roux", "Roux père"):
        assert cast_of(applied(source, CastRow(name)).book)[name] == [name]


def test_a_row_joins_a_description_to_a_name():
    done = applied(SWALLOWED + OTHERS, CastRow("Jean", ("Curé", "Aramis")))
    assert "le curé" in cast_of(done.book)["Jean"]
    assert (done.changes, done.unused) == (["joined: le curé to Jean (1 mention)"], ["Aramis"])


def test_an_article_counts_only_where_it_tells_two_apart():
    source = "On vit [Roux|a] et [la Roux|b], puis [la Blanche|c]."
    done = applied(source, CastRow("Lui", ("Roux",)), CastRow("Elle", ("Blanche",)))
    assert cast_of(done.book) == {"Lui": ["Roux"], "la Roux": ["la Roux"], "Elle": ["la Blanche"]}


def test_a_heroine_keeps_the_alias_that_she_shares_with_her_mother_in_law():
    heroine = "On vit [Lise|a]. Puis [Mme Roux|a] sortit. " * 10
    together = "On vit [Lise|a] et [la mère Roux|b]. Puis [Mme Roux|a] sortit. "
    alone = "On vit [la mère Roux|b]. Puis [Mme Roux|a] sortit, et [elle|a] rit. " * 2
    rows = CastRow("Lise", ("Mme Roux",)), CastRow("La mère", ("mère Roux", "Mme Roux"))
    book = applied(heroine + together + RAIN * 4 + alone, *rows).book
    assert [cast_of(book)[name].count("Mme Roux") for name in ("Lise", "La mère")] == [11, 2]
    assert cast_of(book)["La mère"].count("elle") == 2
    doubtful = [m for m in book.mentions if book.text[m.start : m.end] in ("Mme Roux", "elle")]
    assert all(mention.confidence < 1 for mention in doubtful[-5:])


@pytest.mark.parametrize("heroine", [0, 1])
def test_a_name_stays_with_its_row_when_the_model_joins_its_two_bearers(heroine):
    rows = [CastRow("Alix Regbrenz", ("Alix",))]
    rows.insert(heroine, CastRow("Alix", ("Alix Sézannek",)))
    source = "Il vit [Alix Sézannek|a]. " + "Il vit [Alix Regbrenz|a]. " * 2 + "Il vit [Alix|a]. " * 30
    assert cast_of(applied(source, *rows).book) == {
        "Alix": ["Alix Sézannek", *["Alix"] * 30],
        "Alix Regbrenz": ["Alix Regbrenz"] * 2,
    }


def test_a_row_with_no_alias_of_its_own_takes_a_chain_that_is_no_others():
    rows = CastRow("Marc", ("Henri",)), CastRow("Le père", ("Henri",))
    done = applied("Il vit [Marc|a]. " + RAIN + "Il vit [Henri|b], puis [Henri|b].", *rows)
    assert cast_of(done.book) == {"Marc": ["Marc"], "Le père": ["Henri"] * 2}


def test_unedited_rows_that_share_an_alias_change_nothing():
    book = as_marked(
        "Il vit [Marc|a], [Roux|b], [un homme|c]. " + RAIN + "Il vit [Paul|b], [Roux|a], [un homme|d]."
    )
    done = apply_cast(
        book, [CastRow(c.name, c.aliases, c.gender, c.number, c.named_at) for c in book.characters]
    )
    assert (done.book, done.changes, done.unmatched, done.unused) == (book, [], [], [])


def test_the_alias_je_is_whoever_narrates_or_is_reported():
    source = "Alors [je|a] vis [Henri|b]. " + OTHERS * 40
    done = applied(source, CastRow("Henri", ("je",)))
    assert cast_of(done.book)["Henri"] == ["je", "Henri"]
    assert [own.name for own in done.book.characters if own.narrator] == ["Henri"]
    assert applied(OTHERS, CastRow("Lise", ("je",))).unused == ["je"]


def test_a_heroine_who_is_rarely_named_in_full_keeps_her_name_beside_her_namesake():
    source = (
        "Il vit [Alix Sézannek|a]. "
        + RAIN
        + "Il vit [Alix Regbrenz|b], puis [Alix|a] et [des Regbrenz|c]. " * 11
    )
    rows = CastRow("Alix Sézannek", ("Alix",)), CastRow("Alix Regbrenz", ("Alix", "Regbrenz"))
    assert (
        applied(source + "Il vit [Alix|b].", *rows).book.chains()
        == as_marked(source + "Il vit [Alix|b].").chains()
    )
    assert applied(source, *rows).book.chains() == as_marked(source).chains()
