import random

import pytest
from playwright.sync_api import expect

import lcr
from lcr.characters.resolved import Question
from lcr.corrections.edits import apply_corrections
from lcr.corrections.file import read_corrections
from tests.support import STORY, as_marked, cast_of, who

# One correction of a kind drawn by chance, made as the page's buttons make it.
DRAWN = """([kind, a, b]) => {
  const all = mentions.filter((own) => own.character), mention = all[a % all.length];
  const other = cast()[b % cast().length];
  const to = b % 4 ? who(other) : { new: "" };
  const turn = turns[a % turns.length], own = mention.character.mentions;
  const edit = [
    { do: "move", mention: placeOf(mention), to },
    mention.designation && { do: "move alias", alias: mention.designation, of: placeOf(mention), to },
    { do: "move passage", from: placeOf(mention), until: placeOf(own[own.indexOf(mention) + 3] ?? mention),
      to },
    { do: "join", character: who(cast().at(-1 - a % 3)), to: who(other) },
    { do: "drop", mention: placeOf(mention) },
    { do: "speaker", turn: placeOf(turn), to: b % 5 ? who(other) : null },
  ][kind];
  if (edit) correct("drawn", edit);
}"""


def saved(page, tmp_path):
    with page.expect_download() as download:
        page.locator("#save").click()
    download.value.save_as(tmp_path / "saved.json")
    return tmp_path / "saved.json"


def choose(page, name):
    page.locator("#picker-search").fill(name)
    page.locator("#picker-search").press("Enter")


@pytest.mark.parametrize("seed", range(3))
def test_the_page_and_the_command_make_the_same_corrections(show, story, tmp_path, seed):
    page, draw = show(story), random.Random(seed)
    for _ in range(25):
        page.evaluate(DRAWN, [draw.randrange(6), draw.randrange(1000), draw.randrange(1000)])
    book, unfit = apply_corrections(story, read_corrections(saved(page, tmp_path)).entries)
    assert not unfit and book.chains() != story.chains()
    assert (
        page.evaluate("mentions.filter((own) => own.character).map((own) => own.character.id)")
        == book.chains()
    )
    assert page.evaluate("turns.map((own) => present(own.speaker?.id)?.id ?? null)") == [
        own.speaker for own in book.quotes
    ]


@pytest.mark.parametrize(("other_names", "characters"), [(4, 1), (5, 2)])
def test_a_yes_moves_a_minor_alias_alone_in_both(show, tmp_path, other_names, characters):
    book = as_marked("[Lise|a] entra. " + "[Anne|b] rit. " * other_names + "Enfin [Breuil|b] partit.")
    page = show(book)
    page.evaluate("""correct("yes", { do: "answer", first: placeOf(mentions[0]),
      second: placeOf(mentions.at(-1)), aliases: ["Breuil"], same: true })""")
    chains = apply_corrections(book, read_corrections(saved(page, tmp_path)).entries)[0].chains()
    assert page.evaluate("mentions.map((own) => own.character.id)") == chains
    assert chains[0] == chains[-1] and len(set(chains)) == characters


def test_an_edit_shows_at_once_survives_a_reload_and_reaches_the_tables(show, story, cli, tmp_path):
    lcr.resolve(STORY, out=tmp_path, progress=False)
    page = show(story, f"#at={story.text.index('Il leva la tête')}")
    page.get_by_text("Il leva la tête").locator(".mention").get_by_text("Il", exact=True).first.click()
    page.get_by_role("button", name="Move…").click()
    choose(page, "Le passeur")
    expect(page.locator("#status")).to_contain_text("Le passeur")
    page.reload()
    expect(page.locator("#status")).to_contain_text("Le passeur")
    assert cli("correct", tmp_path / STORY.stem, saved(page, tmp_path)).code == 0
    assert who(lcr.load(tmp_path / STORY.stem), "Il leva la tête", "Il").name == "Le passeur"
    page.goto((tmp_path / STORY.stem / "reader.html").as_uri())
    expect(page.locator("#cast")).to_contain_text("Le passeur")
    expect(page.locator("#save")).to_be_disabled()


def test_rename_gender_join_and_undo(show, story):
    page = show(story, "#view=character&character=1")
    page.get_by_label("Name", exact=True).fill("<b>Margot")
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("Gender").select_option("male")
    expect(page.locator("#cast li").first).to_contain_text(f"<b>Margot{story.characters[0].mentions}male")
    page.get_by_role("button", name="Join to…").click()
    choose(page, "Bastien")
    expect(page.locator("#cast b").first).to_have_text("Bastien")
    for _ in range(3):
        page.locator("#undo").click()
    expect(page.locator("#cast b").first).to_have_text("Marguerite")
    expect(page.locator("#undo")).to_be_disabled()


def test_questions_a_selection_and_a_speaker(show, tmp_path):
    book = as_marked(
        "😀 Le soir, [Jean|a] vit [Lise|b].\n\nPuis [Roux|a] prit [son|a] manteau.\n\n"
        "— [Je|b] pars, dit-[elle|b]."
    )
    book.questions = [Question(book.spans()[0], book.spans()[2], ("Roux",), 0.6, 2)]
    page = show(book)
    page.locator("#ask").click()
    expect(page.locator(".question h3")).to_have_text("Is Roux the same as Jean?")
    page.get_by_role("button", name="No, two people").click()
    expect(page.locator("#ask")).to_be_hidden()
    page.go_back()
    page.locator(".turn").click()
    page.get_by_role("button", name="Change the speaker…").click()
    choose(page, "Roux")
    page.locator(".mention").get_by_text("Lise").click()
    page.locator("#text p").first.select_text()
    page.get_by_role("button", name="Move the 1 selected…").click()
    choose(page, "Anne")
    corrected, _ = apply_corrections(book, read_corrections(saved(page, tmp_path)).entries)
    assert (cast_of(corrected)["Roux"], cast_of(corrected)["Anne"][0]) == (["Roux", "son", "Je"], "Lise")
    assert not corrected.questions
