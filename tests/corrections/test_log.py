"""The log in a folder: taking back, mending, and fitting to another run. Gold chains stand for models."""

import json

import pytest

import lcr
from lcr.characters.resolved import Attribute
from lcr.corrections import log
from lcr.corrections.correction import Answer, Move, Traits
from lcr.corrections.fitting import Base
from lcr.corrections.people import stated
from lcr.corrections.places import fingerprint
from lcr.corrections.revision import Revision
from tests.support import cast_of, table, who, written

BOOK = (
    "Le soir, {a1 Anne} entra, et {a1 elle} salua {b1 Lise}.\n\n— {b1 Je} pars, dit {b1 Lise}.\n\n"
    + "Alors {a1 Anne} rit. " * 5
    + "\n\nPuis {c1 Roux} prit {c1 son} manteau, et {d1 le médecin} sortit avec {e1 Vidal}. "
    + "Enfin {d1 il} revint."
)


class Desk:
    def __init__(self, cli, path):
        self.cli, self.path, self.folder = cli, path, path / "book"
        self.log, self.files = self.folder / "corrections.json", 0
        self.run()

    @property
    def book(self):
        return lcr.load(self.folder)

    def run(self, source=BOOK, *options):
        return self.cli(
            "resolve", written(self.path / "book.sacr", source), "--gold-chains", "--out", self.path, *options
        )

    def id(self, name):
        return next(character.id for character in self.book.characters if character.name == name)

    def at(self, *words):
        return [span for span in self.book.spans() if self.book.text[slice(*span)] in words]

    def saved(self, **change):
        self.files += 1
        book = self.book
        entry = stated(Revision(book), {}, id=str(self.files), on=Base(book).mark, **change)
        return written(
            self.path / f"{self.files}.json", log.Log("", fingerprint(book.text), [entry]).encoded()
        )

    def correct(self, *file):
        return self.cli("correct", self.folder, *file)

    def rename(self, name, new):
        self.correct(file := self.saved(characters=[Traits(who=self.id(name), name=new)]))
        return file


@pytest.fixture
def desk(cli, tmp_path):
    return Desk(cli, tmp_path)


def edit(path, old, new):
    assert old in (text := path.read_text(encoding="utf-8"))
    return written(path, text.replace(old, new))


def test_a_deleted_line_is_taken_back_and_the_first_file_does_not_bring_it_back(desk):
    before, file = desk.book.characters, desk.rename("Roux", "Paul Roux")
    written(desk.log, "".join(line for line in desk.log.open(encoding="utf-8") if "Paul Roux" not in line))
    assert "1 taken back" in desk.correct().out and desk.book.characters == before
    assert "had been taken back" in desk.correct(file).err and desk.book.characters == before


def test_a_log_that_was_moved_away_can_be_given_again(desk):
    desk.rename("Roux", "Paul Roux")
    away = desk.log.rename(desk.path / "away.json")
    assert desk.run().code == 0 and "Roux" in cast_of(desk.book)
    assert desk.correct(away).code == 0 and "Paul Roux" in cast_of(desk.book)


def test_a_mended_name_holds_in_whichever_file_it_was_mended_last(desk):
    file = desk.rename("Roux", "Pual")
    edit(desk.log, "Pual", "Paul")
    assert "1 changed" in desk.correct(file).out and "Paul" in cast_of(desk.book)
    assert desk.correct(file).code == 0 and "Paul" in cast_of(desk.book)
    assert desk.correct(edit(file, "Pual", "Pol")).code == 0 and "Pol" in cast_of(desk.book)


@pytest.mark.parametrize("name", ["Roux", "le médecin"])
def test_a_rename_does_not_reach_whoever_swallowed_the_character(desk, name):
    desk.rename(name, "X")
    done = desk.run(BOOK.replace("{c1", "{a1").replace("{d1", "{a1"))
    assert "no longer the same person, but part of Anne" in done.err and "applied again" not in done.err
    assert "X" not in cast_of(desk.book)
    assert "1 applied again" in desk.run().err and "X" in cast_of(desk.book)


def test_a_rename_reaches_a_character_who_gained_a_stray_name_in_a_shifted_text(desk):
    desk.rename("Anne", "X")
    desk.run("Il pleuvait.\n\n" + BOOK.replace("{c1", "{a1"))
    assert who(desk.book, "Anne entra", "Anne").name == "X"


def test_a_run_that_makes_the_same_join_or_split_keeps_what_was_built_on_it(desk):
    desk.correct(desk.saved(join=(desk.id("Vidal"), desk.id("Roux"))))
    desk.rename("Roux", "Roux-Vidal")
    split = {
        "moves": [Move(at=desk.at("le médecin"), to="new")],
        "characters": [Traits(who="new", name="Dr")],
    }
    desk.correct(desk.saved(**split))
    done = desk.run(BOOK.replace("{e1", "{c1").replace("{d1 il", "{f1 il").replace("{c1 son", "{d1 son"))
    assert "3 applied again" in done.err
    assert (cast_of(desk.book)["Roux-Vidal"], cast_of(desk.book)["Dr"]) == (
        ["Roux", "Vidal"],
        ["son", "le médecin"],
    )


def test_an_answer_that_changed_nothing_holds_against_another_run(desk):
    answer = Answer(first=desk.at("Anne")[0], second=desk.at("Roux")[0], aliases=["Roux"], same=False)
    desk.correct(desk.saved(answer=answer))
    desk.run(BOOK.replace("{c1", "{a1"))
    assert cast_of(desk.book)["Roux"] == ["Roux", "son"]


def test_a_stray_name_renames_no_one(desk):
    desk.correct(desk.saved(moves=[Move(at=desk.at("Vidal"), to=desk.id("le médecin"))]))
    assert cast_of(desk.book)["le médecin"] == ["le médecin", "Vidal", "il"]


def test_a_later_cast_list_overrules_a_rename_and_needs_no_model(desk):
    desk.rename("Roux", "Paul")
    done = desk.run(BOOK, "--cast", written(desk.path / "cast.csv", "name,aliases\nJean Roux,Roux"))
    assert "the cast list now says Jean Roux" in done.err and "Jean Roux" in cast_of(desk.book)
    edit(desk.folder / "cast.csv", "Jean", "Luc")
    assert "is now Luc Roux" in desk.correct().out and "Luc Roux" in cast_of(desk.book)
    (desk.folder / "cast.csv").unlink()
    assert desk.correct().code == 0 and "Luc Roux" in cast_of(desk.book)


@pytest.mark.parametrize("has_its_row", [True, False])
def test_a_join_by_hand_keeps_the_turns_and_becomes_a_correction(desk, has_its_row):
    before, anne, lise = desk.book, desk.id("Anne"), desk.id("Lise")
    mentions, characters = (table(desk.folder / f"{name}.tsv") for name in ("mentions", "characters"))
    mentions.replace({"character": {lise: anne}}).to_csv(desk.folder / "mentions.tsv", sep="\t", index=False)
    characters[has_its_row | (characters.character != lise)].to_csv(
        desk.folder / "characters.tsv", sep="\t", index=False
    )
    assert [quote.speaker for quote in desk.book.quotes] == [anne]
    desk.cli("export", desk.folder)
    assert f'"#c{lise}"' not in (desk.folder / "export" / "tei.xml").read_text(encoding="utf-8")
    assert "now a correction" in desk.correct().err and desk.run().code == 0
    assert table(desk.folder / "quotes.tsv").speaker.tolist() == [anne] and "Lise" not in cast_of(desk.book)
    desk.log.unlink()
    assert desk.correct().code == 0 and (desk.book.mentions, desk.book.quotes) == (
        before.mentions,
        before.quotes,
    )


def test_a_dropped_mention_comes_back_with_its_attributes(desk):
    stored = lcr.load(desk.folder)
    stored.attributes, stored.run["parser"] = (
        [Attribute(20, 25, "agent", "entrer", False, desk.at("Anne")[0])],
        "any",
    )
    stored._keep_attributes(stored)
    desk.correct(desk.saved(moves=[Move(at=desk.at("Anne")[:1], to=None)]))
    assert desk.run().code == 0 and desk.book.attributes == []
    desk.log.unlink()
    assert desk.correct().code == 0 and desk.book.attributes == stored.attributes


@pytest.mark.parametrize("control", ["\\u0000", "\\u0001", "\x02", "\\u001a", "\\n"])
def test_a_control_character_in_a_name_is_left_out(desk, control):
    desk.correct(
        edit(desk.saved(characters=[Traits(who=desk.id("Roux"), name="P_R")]), "P_R", f"P{control} R")
    )
    assert "P R" in cast_of(desk.book) and desk.correct().code == 0


def test_a_log_never_grows_past_what_can_be_read(desk, monkeypatch):
    monkeypatch.setattr(log, "MOST_CORRECTIONS", 1)
    desk.rename("Roux", "Paul")
    done = desk.correct(desk.saved(characters=[Traits(who=desk.id("Anne"), name="X")]))
    assert done.code == 1 and "limit" in done.err
    assert desk.correct().code == 0 and "Paul" in cast_of(desk.book)


@pytest.mark.parametrize("value", ["nan", "inf", "-1", "1e999", "high"])
def test_a_confidence_that_is_no_probability_is_named(desk, value):
    edit(desk.folder / "mentions.tsv", "\t1.0\t", f"\t{value}\t")
    done = desk.correct()
    assert done.code == 1 and "mentions.tsv, line 2" in done.err


@pytest.mark.parametrize(
    "fault",
    [
        {"characters": [{"who": 99, "name": "X"}]},
        {"characters": [{"who": 1, "name": " "}]},
        {"moves": 3},
        {"id": None},
    ],
)
def test_a_faulty_correction_is_named(desk, fault):
    content = json.loads((file := desk.saved(characters=[Traits(who=1, name="X")])).read_bytes())
    content["corrections"][0] |= fault
    done = desk.correct(written(file, json.dumps(content)))
    assert done.code == 1 and "correction 1 is not valid" in done.err and not desk.log.exists()
