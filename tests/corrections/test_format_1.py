import json

import pytest

import lcr
from lcr.corrections import fitting
from lcr.corrections.format_1 import Request
from lcr.corrections.places import fingerprint
from tests.support import STORY, as_marked, cast_of, place, table, who, written

BOOK = as_marked(
    "Le soir, [Jean|a] entra, et [il|a] salua [Lise|b].\n\n— [Je|a] pars, dit [Roux|a].\n\n"
    "— Et [moi|b] aussi, répondit [Lise|b].\n\n"
    "Puis [Roux|a] prit [son|a] manteau. [Il|c] pleuvait sur [Jean|a]."
)


def at(phrase, word=None):
    return place(BOOK.text, phrase, word)


def corrected(*edits, book=BOOK):
    done = fitting.corrected(
        fitting.Base(book), [Request({"id": str(n)} | edit) for n, edit in enumerate(edits)]
    )
    return done.book, done.left_out()


def speakers(book):
    return [next(one.name for one in book.characters if one.id == quote.speaker) for quote in book.quotes]


def test_an_alias_takes_its_pronouns_and_its_turns_along():
    book, _ = corrected({"do": "move alias", "alias": "Roux", "of": at("Jean"), "to": {"new": ""}})
    assert (cast_of(book)["Roux"], cast_of(book)["Jean"]) == (
        ["Je", "Roux", "Roux", "son"],
        ["Jean", "il", "Jean"],
    )
    assert speakers(book) == ["Roux", "Lise"]


def test_a_mention_and_a_passage():
    book, _ = corrected({"do": "move", "mention": at("Puis Roux", "Roux"), "to": at("Lise")})
    assert cast_of(book)["Lise"][-2:] == ["Roux", "son"]
    book, _ = corrected({"do": "move passage", "from": at("Jean"), "until": at("il"), "to": {"new": "Paul"}})
    assert cast_of(book)["Paul"] == ["Jean", "il"] and book.is_proper(book.mentions[0].character)


def test_join_rename_gender_and_drop():
    book, unfit = corrected(
        {"do": "drop", "mention": at("Il pleuvait", "Il")},
        {"do": "join", "character": at("Lise"), "to": at("Jean")},
        {"do": "rename", "character": at("Lise"), "name": "Tous"},
        {"do": "gender", "character": at("Jean"), "gender": "female"},
    )
    assert [(one.name, one.gender, one.mentions) for one in book.characters] == [("Tous", "female", 10)]
    assert not unfit and {quote.addressee for quote in book.quotes} == {None}


def test_a_new_speaker_takes_the_turns_je():
    book, _ = corrected({"do": "speaker", "turn": at("Je pars"), "to": at("Lise")})
    assert speakers(book) == ["Lise", "Lise"] and "Je" in cast_of(book)["Lise"]


def test_an_answer_holds_whatever_the_model_had_decided():
    question = {"do": "answer", "first": at("Jean"), "second": at("Roux"), "aliases": ["Roux"]}
    assert corrected(question | {"same": True})[0].chains() == BOOK.chains()
    apart, _ = corrected(question | {"same": False}, question | {"same": False})
    assert len(apart.characters) == len(BOOK.characters) + 1
    assert len(corrected(question | {"same": False}, question | {"same": True})[0].characters) == len(
        BOOK.characters
    )


def test_a_yes_about_a_swallowed_name_does_not_fuse_two_characters():
    book = as_marked("[Lise|a] entra. " + "[Anne|b] rit. " * 5 + "Enfin [Breuil|b] dit qu'[elle|b] partait.")
    first, second = place(book.text, "Lise"), place(book.text, "Breuil")
    yes = {"id": "0", "do": "answer", "first": first, "second": second, "aliases": ["Breuil"], "same": True}
    assert cast_of(corrected(yes, book=book)[0]) == {
        "Anne": ["Anne"] * 5,
        "Lise": ["Lise", "Breuil", "elle"],
    }


def test_the_readers_rename_does_not_reach_whoever_swallowed_the_character():
    book = as_marked("[Anne|a] rit. " * 5 + "Enfin [Breuil|a] partit.")
    edit = {
        "do": "rename",
        "character": place(book.text, "Breuil"),
        "name": "X",
        "note": "Breuil is called X",
    }
    assert corrected(edit, book=book) == (book, ["0"])


def test_a_place_is_found_after_a_shift_but_never_guessed():
    lise = at("Lise")
    edit = {"do": "rename", "name": "X"}
    assert "X" in cast_of(corrected(edit | {"character": lise | {"start": 3}})[0])
    for wrong in (lise | {"after": "autre"}, lise | {"start": 3, "repeated": True}, at("Le soir")):
        book, unfit = corrected(edit | {"character": wrong})
        assert cast_of(book) == cast_of(BOOK) and list(unfit) == ["0"]


@pytest.fixture
def folder(story, tmp_path):
    lcr.resolve(written(tmp_path / "book.txt", STORY.read_bytes()), out=tmp_path, progress=False)
    return tmp_path / "book"


def saved(path, text, *edits):
    entries = [{"id": f"{path.stem}{n}"} | edit for n, edit in enumerate(edits)]
    return written(
        path,
        json.dumps(
            {"format": 1, "book": {"marks": fingerprint(text)}, "corrections": entries}, ensure_ascii=False
        ),
    )


def renaming(story, path):
    return saved(
        path,
        story.text,
        {"do": "rename", "character": place(story.text, "Bastien prit", "Bastien"), "name": "=Sébastien"},
    )


def test_correct_rewrites_the_folder_once_and_a_rerun_applies_it_again(story, cli, folder, tmp_path):
    file = renaming(story, tmp_path / "a.json")
    assert "1 correction applied" in cli("correct", folder, file).out
    for name in (
        "characters.tsv",
        "aliases.tsv",
        "presence.tsv",
        "network.tsv",
        "network.gexf",
        "reader.html",
    ):
        assert "=S" in (folder / name).read_text(encoding="utf-8")
    assert "'=Sébastien" in table(folder / "characters.tsv").name.tolist()
    assert "0 corrections applied" in cli("correct", folder, file).out
    written(tmp_path / "book.txt", b"Il pleuvait.\n\n" + STORY.read_bytes())
    assert (
        "1 applied again" in cli("resolve", tmp_path / "book.txt", "--model", "fast", "--out", tmp_path).err
    )
    assert who(lcr.load(folder), "Il leva la tête", "Il").name == "=Sébastien"
    assert not list(folder.glob("*.edited.*"))


def test_a_correction_that_no_longer_fits_is_reported_and_kept(story, cli, folder, tmp_path):
    cli("correct", folder, renaming(story, tmp_path / "a.json"))
    written(tmp_path / "book.txt", STORY.read_bytes().replace(b"Bastien", b"Gatien"))
    assert "not applied: rename" in cli("resolve", tmp_path / "book.txt", "--out", tmp_path).err
    assert "=Sébastien" not in cast_of(lcr.load(folder))
    assert len(json.loads((folder / "corrections.json").read_bytes())["corrections"]) == 1


def test_correct_leaves_the_cast_list_in_force(story, cli, folder, tmp_path):
    cli(
        "resolve",
        tmp_path / "book.txt",
        "--out",
        tmp_path,
        "--cast",
        written(tmp_path / "c.csv", "name,aliases\nJ,Julien"),
    )
    cli("correct", folder, renaming(story, tmp_path / "a.json"))
    cli("resolve", tmp_path / "book.txt", "--out", tmp_path)
    assert {"J", "=Sébastien"} <= cast_of(lcr.load(folder)).keys()
    assert [path.name for path in folder.glob("cast*")] == ["cast.csv"]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "utf-8-sig"])
def test_a_file_saved_again_by_an_editor(story, cli, folder, tmp_path, encoding):
    file = renaming(story, tmp_path / "a.json")
    written(file, file.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    cli("correct", folder, file)
    assert "=Sébastien" in cast_of(lcr.load(folder))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "another book"),
        ("name,aliases", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[]", "not a file of corrections"),
        ('{"format": 99}', "later release"),
        (
            '{"format": 1, "book": {"marks": []}, "corrections": [{"id": "a", "do": "drop"}]}',
            "1 needs 'mention'",
        ),
    ],
    ids=lambda one: str(one)[:20],
)
def test_a_bad_file_is_refused_and_changes_nothing(cli, folder, tmp_path, content, message):
    file = written(tmp_path / "a.json", content) if content else saved(tmp_path / "a.json", BOOK.text)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    done = cli("correct", folder, file)
    assert done.code == 1 and message in done.err and len(done.err.splitlines()) == 1
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
