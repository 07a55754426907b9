import json
import shutil

import pytest
from playwright.sync_api import expect

import lcr
from lcr.characters.resolved import Question
from lcr.corrections.fitting import Base, corrected
from lcr.corrections.format_1 import Request
from lcr.corrections.log import read_log
from lcr.corrections.places import fingerprint
from tests.support import STORY, as_marked, cast_of, place, who

TALK = as_marked(
    "Le soir, [Jean|a] vit [Lise|b] et [Marc|c].\n\n"
    "— [Je|a] [vous|b] quitte, dit-[il|a] en prenant [son|a] manteau."
    "\n\n— Adieu !\n\nPuis le curé sortit, et le curé rit."
)


def saved(page, tmp_path):
    with page.expect_download() as download:
        page.locator("#save").click()
    download.value.save_as(tmp_path / "saved.json")
    return tmp_path / "saved.json"


def choose(page, name):
    page.locator("#picker-search").fill(name)
    page.locator("#picker-search").press("Enter")


def confirm(page):
    page.locator("#confirm").click()


def as_saved(page, book, tmp_path):
    return corrected(Base(book), read_log(saved(page, tmp_path)).entries).book


def parties(book, turn=0):
    names = {character.id: character.name for character in book.characters}
    return names.get(book.quotes[turn].speaker), names.get(book.quotes[turn].addressee)


def change(page, role, name, turn=0):
    page.locator(".turn").nth(turn).click()
    page.get_by_role("button", name=f"Change the {role}…").click()
    choose(page, name) if name else page.locator("#choices").get_by_text("Unknown").click()
    confirm(page)


@pytest.mark.parametrize(("other_names", "characters"), [(4, 1), (5, 2)])
def test_a_yes_moves_a_minor_alias_alone_in_both(show, tmp_path, other_names, characters):
    book = as_marked("[Lise|a] entra. " + "[Anne|b] rit. " * other_names + "Enfin [Breuil|b] partit.")
    book.questions = [Question(book.spans()[0], book.spans()[-1], ("Breuil",), 0.4, 1)]
    page = show(book, "#view=questions")
    expect(page.locator(".question .hint")).to_contain_text(
        "No other name" if characters == 2 else "joins Lise to Anne"
    )
    page.get_by_role("button", name="Yes, one person").click()
    chains = as_saved(page, book, tmp_path).chains()
    asked = {"first": place(book.text, "Lise"), "second": place(book.text, "Breuil"), "aliases": ["Breuil"]}
    by_python = corrected(Base(book), [Request({"id": "a", "do": "answer", "same": True} | asked)]).book
    assert page.evaluate("mentions.map((m) => m.character.id)") == chains == by_python.chains()
    assert chains[0] == chains[-1] and len(set(chains)) == characters


def test_an_edit_shows_at_once_survives_a_reload_and_reaches_the_tables(show, story, cli, tmp_path):
    lcr.resolve(STORY, out=tmp_path, progress=False)
    page = show(story, f"#at={story.text.index('Il leva la tête')}")
    page.get_by_text("Il leva la tête").locator(".mention").get_by_text("Il", exact=True).first.click()
    page.get_by_role("button", name="Move…").click()
    choose(page, "Le passeur")
    confirm(page)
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
    confirm(page)
    expect(page.locator("#ask")).to_be_hidden()
    page.go_back()
    page.locator(".turn").click()
    page.get_by_role("button", name="Change the speaker…").click()
    choose(page, "Roux")
    confirm(page)
    page.locator(".mention").get_by_text("Lise").click()
    page.locator("#text p").first.select_text()
    page.get_by_role("button", name="Move the 1 selected…").click()
    choose(page, "Anne")
    confirm(page)
    done = as_saved(page, book, tmp_path)
    assert (cast_of(done)["Roux"], cast_of(done)["Anne"][0]) == (["Roux", "son", "Je", "elle"], "Lise")
    assert not done.questions


def test_a_question_names_the_other_names_that_would_move(show):
    book = as_marked("[Lise|a] rit. " * 5 + "Puis [Breuil|b] vint, et [Anne|b] sortit.")
    book.questions = [Question(book.spans()[0], book.spans()[5], ("Breuil",), 0.4, 1)]
    expect(show(book, "#view=questions").locator(".question .hint")).to_contain_text("move too: Anne (1)")


@pytest.mark.parametrize(
    ("untick", "decide", "moved"),
    [
        (None, "Apply", ["Roux", "son", "il"]),
        ("il", "Apply", ["Roux", "son"]),
        (None, "Only the words", ["Roux"]),
    ],
)
def test_a_move_shows_what_goes_with_it_and_moves_only_what_is_ticked(show, tmp_path, untick, decide, moved):
    book = as_marked("[Jean|a] vit [Lise|b]. Puis [Roux|a] prit [son|a] manteau, et [il|a] sortit.")
    page = show(book)
    page.locator(".mention").get_by_text("Roux").click()
    page.keyboard.press("m")
    choose(page, "Paul")
    expect(page.locator("#going mark")).to_have_text(["Roux", "son", "il"])
    expect(page.locator("#outcome")).to_contain_text("New: Paul (male, character)")
    expect(page.locator("#save")).to_be_disabled()
    if untick:
        page.locator("#going").get_by_label(untick, exact=True).uncheck()
    page.locator("#decide").get_by_role("button", name=decide).click()
    assert cast_of(as_saved(page, book, tmp_path))["Paul"] == moved


@pytest.mark.parametrize("by_way_of", [[], [None]])
def test_the_addressee_made_speaker_changes_places_with_the_speaker(show, tmp_path, by_way_of):
    page = show(TALK)
    assert parties(TALK) == ("Jean", "Lise")
    for name in (*by_way_of, "Lise"):
        change(page, "speaker", name)
    done = as_saved(page, TALK, tmp_path)
    assert parties(done) == ("Lise", "Jean")
    assert cast_of(done) == {"Jean": ["Jean", "vous"], "Lise": ["Lise", "Je", "il", "son"], "Marc": ["Marc"]}


def test_an_addressee_and_a_speaker_who_is_never_mentioned(show, cli, tmp_path):
    page = show(TALK)
    change(page, "addressee", "Marc")
    change(page, "speaker", "Un passant", turn=1)
    done = as_saved(page, TALK, tmp_path)
    assert (parties(done), parties(done, 1)[0]) == (("Jean", "Marc"), "Un passant") and "vous" in cast_of(
        done
    )["Marc"]
    for view in page.locator("nav button:visible").all():
        view.click()


def test_missed_words_are_marked_here_and_elsewhere(show, tmp_path):
    page = show(TALK)
    page.evaluate("""() => {
      const node = [...document.querySelectorAll("#text p")].at(-1).firstChild;
      getSelection().setBaseAndExtent(node, 4, node, 10);
    }""")
    page.get_by_role("button", name="Mark “le curé”…").click()
    page.locator("#choices").get_by_text("A new character").click()
    page.get_by_label("The same words elsewhere").check()
    confirm(page)
    done = as_saved(page, TALK, tmp_path)
    assert cast_of(done)["le curé"] == ["le curé"] * 2 and done.mentions[-1].kind == "noun"
    expect(page.locator(".mention").last).to_have_text("le curé")


def test_the_picker_prefers_the_exact_name_and_heeds_arrows_but_no_double_click(show):
    book = as_marked("[Anne Roux|a] rit. " * 3 + "[Roux|a] vit [Roux|b], [Marc|c] et [Marc|c].")
    page = show(book, "#view=character&character=2")
    page.get_by_role("button", name="Move every").click()
    page.locator("#choices button").first.dispatch_event("click", {"detail": 2})
    expect(page.locator("#picker")).to_be_visible()
    page.locator("#picker-search").fill("roux")
    expect(page.locator("#choices [aria-current=true]")).to_have_text("Roux1 mention")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#preview-title")).to_have_text("Every “Marc” of Marc is Anne Roux")


@pytest.fixture
def folder(story, tmp_path):
    lcr.resolve(STORY, out=tmp_path, progress=False)
    return tmp_path / STORY.stem


def opened(page, folder, address="#view=character&character=1"):
    page.goto("about:blank")
    page.goto((folder / "reader.html").as_uri() + address)


def rename(page, name):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_role("button", name="Rename").click()


def test_an_applied_correction_is_taken_back_in_the_list_and_stays_so(show, story, cli, folder, tmp_path):
    opened(page := show(story), folder)
    rename(page, "Margot")
    expect(page.locator("#save")).to_have_text("Save 1 change")
    first = shutil.copy(saved(page, tmp_path), tmp_path / "first.json")
    expect(page.locator("#save")).to_have_text("Saved")
    cli("correct", folder, first)
    opened(page, folder, "#view=corrections")
    expect(page.locator("#corrections-view li")).to_contain_text("In the tables")
    page.get_by_role("button", name="Take back", exact=True).click()
    expect(page.locator("#cast b").first).to_have_text("Marguerite")
    assert "1 taken back" in cli("correct", folder, saved(page, tmp_path)).out
    cli("correct", folder, first)
    opened(page, folder)
    assert lcr.load(folder).characters == story.characters
    expect(page.locator("#save")).to_have_text("Nothing to save")


def test_the_browser_brings_back_nothing_that_the_folder_dropped(show, story, cli, folder, tmp_path):
    opened(page := show(story), folder)
    rename(page, "Margot")
    cli("correct", folder, saved(page, tmp_path))
    (folder / "corrections.json").unlink()
    cli("correct", folder)
    opened(page, folder)
    expect(page.locator("#cast b").first).to_have_text("Marguerite")


def test_unsaved_corrections_are_announced_and_stay_in_their_folder(show, story, folder, tmp_path):
    opened(page := show(story), folder)
    rename(page, "Margot")
    opened(page, shutil.copytree(folder, tmp_path / "copy"))
    expect(page.locator("#cast b").first).to_have_text("Marguerite")
    opened(page, folder)
    expect(page.locator("#message")).to_contain_text("holds 1 change that the tables do not have")


def test_what_an_older_page_left_in_the_browser_can_be_saved(show, story, cli, folder, tmp_path):
    left = [{"id": "a", "do": "rename", "character": place(story.text, "Bastien"), "name": "Sébastien"}]
    opened(page := show(story), folder)
    key = f"lcr {''.join(fingerprint(story.text))}"
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, json.dumps(left)])
    opened(page, folder, "#view=corrections")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save those").click()
    cli("correct", folder, download.value.path())
    assert "Sébastien" in cast_of(lcr.load(folder))
