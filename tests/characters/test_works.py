import random
from itertools import combinations

import pytest

import lcr
from lcr.characters.works import find_works
from lcr.formats import reading
from tests.formats.books import parsed
from tests.support import FRENCH, table, who, written

TALE = (
    "J'avais douze ans quand mon père engagea {0}. Mon père parlait peu, et je le craignais. Ma mère, elle, "
    "aimait {0} comme un fils.\n\n— Viens avec moi, me dit {0}.\n\nJe le suivis, et ma mère pleura."
)
TITLES = ["LA BARQUE", "LE PIANO", "LA FOIRE"]


def book(headings, *people, tale=TALE):
    return "\n\n".join(
        f"{heading}\n\n{tale.format(name)}" for heading, name in zip(headings, people, strict=False)
    )


def works(text):
    return [work.title for work in find_works(parsed(text), FRENCH)]


def test_divisions_that_share_no_name_are_separate_works():
    assert works(book(TITLES, "Firmin", "Octave", "Gaspard")) == TITLES
    assert works(book(TITLES, "le loup", "le jars", "le bouc")) == TITLES
    assert len(works(book(["CONTE I", "CONTE II"], "Firmin", "Octave"))) == 2
    sections = (
        f"{title}\n\n{book(['I', 'II'], name, name)}"
        for title, name in zip(TITLES, ["Firmin", "Octave"], strict=False)
    )
    assert works("\n\n".join(sections)) == TITLES[:2]


def test_fables_are_separate_though_their_animals_come_back():
    draw, animals = (
        random.Random(0),
        "loup renard corbeau lion rat chat coq héron bouc cerf singe chien ours jars".split(),
    )
    casts = draw.sample(list(combinations(animals, 2)), 40)
    fables = (
        f"{number}. Le {a} et le {b}\n\n— Je vous plains de tout mon cœur, dit le {a}.\n\n"
        f"— Je suis bien ici, dit le {b}, et je ne bougerai pas de la nuit."
        for number, (a, b) in enumerate(casts, 1)
    )
    assert len(works("\n\n".join(fables))) == 40


def test_a_recurring_hero_numbered_chapters_or_no_names_keep_a_book_whole():
    people = "Firmin", "Octave", "Gaspard"
    assert not works(book(TITLES, *people, tale=TALE + " Le soir, Lupin rentra."))
    assert not works(
        book(["CHAPITRE I. La barque", "CHAPITRE II. Le piano", "CHAPITRE III. La foire"], *people)
    )
    assert not works(book(["I", "II", "ÉPILOGUE"], *people))
    assert not works(book(TITLES, *["un valet"] * 3))


@pytest.mark.parametrize("author", ["Carraud", "Daudet", "Gouraud", "Stolz", "Leblanc"])
def test_a_novel_whose_chapters_have_titles_stays_whole(shared, author):
    novel = reading.read(next((shared / "upstream" / "novels").glob(f"*_{author}.xml")), FRENCH)
    assert not find_works(novel, FRENCH)


def test_nothing_joins_across_works_and_a_flag_overrides(cli, tmp_path):
    path, folder = written(tmp_path / "tales.txt", book(TITLES, "Firmin", "Octave")), tmp_path / "tales"
    assert "Read as 2 separate works" in cli("resolve", path, "--model", "fast", "--out", tmp_path).out
    result, characters = lcr.load(folder), table(folder / "characters.tsv")
    mentions = table(folder / "mentions.tsv").merge(characters, on="character")
    assert (mentions.heading == mentions.work_title).all() and (mentions.chapter == mentions.work).all()
    assert (
        sorted(characters.query("narrator == 1").work)
        == [1, 2]
        == sorted(characters.query("name == 'mon père'").work)
    )
    speakers = {character.id: character.name for character in result.characters}
    assert [(speakers[q.speaker], result.text[q.start : q.end]) for q in result.quotes] == [
        ("Firmin", "Viens avec moi,"),
        ("Octave", "Viens avec moi,"),
    ]
    cli("resolve", path, "--model", "fast", "--out", tmp_path, "--cast", folder / "characters.tsv")
    assert (lcr.load(folder).mentions, lcr.load(folder).characters) == (result.mentions, result.characters)
    assert (
        "Read as one work"
        in cli("resolve", path, "--model", "fast", "--out", tmp_path, "--one-work", "--no-cast").out
    )
    assert set(table(folder / "characters.tsv").work) == {1}


def test_separate_works_can_be_asked_for():
    result = lcr.resolve(
        book(["I", "II"], "Firmin", "Firmin"), model="fast", separate_works=True, progress=False
    )
    assert [character.name for character in result.characters].count("Firmin") == 2
    with pytest.raises(lcr.LcrError, match="no divisions"):
        lcr.resolve("Firmin rit.", model="fast", separate_works=True)


def test_a_fables_title_keeps_its_animals_apart():
    fable = (
        "LE HÉRON ET LA CARPE\n\nLe héron vit la carpe, un soir.\n\n— Je vous plains, dit le héron.\n\n"
        "— Je suis bien, dit la carpe.\n\nLe héron partit."
    )
    result = lcr.resolve(fable, heading="LE HÉRON", progress=False)
    assert who(result, "dit le héron", "le héron") != who(result, "dit la carpe", "la carpe")
    assert len({quote.speaker for quote in result.quotes}) == 2
