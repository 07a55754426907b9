from dataclasses import replace

import pytest
from playwright.sync_api import expect

from lcr.characters.resolved import Attribute, Resolved
from lcr.document import Chapter, annotated
from tests.support import as_marked

LONG = as_marked(
    "".join(
        f"Le jour {n}, [Jean|a] vit [Mlle Roux|b], [sa sœur|b], et [le père Vidal|c].\n\n" for n in range(300)
    )
)


def view(page, name):
    page.locator("nav").get_by_role("button", name=name).click()


def scrolled(page):
    return page.locator("#text").evaluate("text => text.scrollTop")


def test_a_click_on_a_character_lights_its_mentions(show, story):
    page, bastien = show(story), next(c for c in story.characters if c.name == "Bastien")
    page.locator("#cast").get_by_text("Bastien", exact=True).click()
    own = zip(story.mentions, story.chapter_numbers(), strict=True)
    page.locator("#pages").select_option(label=story.chapters[0].title)
    words = [story.text[m.start : m.end] for m, chapter in own if m.character == bastien.id and chapter == 1]
    expect(page.locator(".mention.lit")).to_have_text(words)
    assert (
        page.locator("#text").text_content() == story.text[story.chapters[0].start : story.chapters[1].start]
    )
    assert page.locator(".mention .mention").count() > 0


def test_keys_step_through_a_characters_mentions_across_chapters(show, story):
    page, heroine = show(story), story.characters[0]
    page.locator("#cast button").first.click()
    for _ in range(heroine.mentions + 1):
        page.keyboard.press("ArrowRight")
    expect(page.locator("#pages option:checked")).to_have_text("CHAPITRE III")
    page.keyboard.press("p")
    expect(page.locator("#status")).to_contain_text(f"{heroine.mentions - 1} of {heroine.mentions}")
    expect(page.locator(".current")).to_be_in_viewport()


def test_search_and_minor_characters(show, story):
    page = show(story)
    main = page.locator(".character").count()
    for summary in page.locator("aside summary:visible").all():
        summary.click()
    assert main < len(story.characters)
    expect(page.locator(".character")).to_have_count(len(story.characters))
    page.locator("#search").fill("MOREL")
    expect(page.locator(".character").first).to_contain_text("Morel")


def test_doubtful_links_are_marked(show, story):
    page, marked = show(story), 0
    for option in range(page.locator("#pages option").count()):
        page.locator("#pages").select_option(index=option)
        marked += page.locator("#text .doubtful").count()
    assert marked == sum(mention.confidence < 0.5 for mention in story.mentions) > 0


def test_strips_and_the_network_lead_to_the_passage(show, story):
    page = show(story)
    page.get_by_role("button", name="Presence").click()
    strip = page.locator(".strip svg").first
    strip.click(position={"x": strip.bounding_box()["width"] - 5, "y": 5})
    expect(page.locator("#pages option:checked")).to_have_text("CHAPITRE III")
    page.get_by_role("button", name="Network", exact=True).click()
    closest = page.locator("#network .tie").count()
    page.locator("#all-ties").check()
    graph = story.network()
    assert closest < graph.number_of_edges()
    assert sorted(page.locator("#network .tie title").all_text_contents()) == sorted(
        f"{graph.nodes[a]['label']} and {graph.nodes[b]['label']}: {own}"
        for a, b, own in graph.edges(data="weight")
    )
    assert sorted(map(int, page.locator(".weights text").all_text_contents())) == sorted(
        own for *_, own in graph.edges(data="weight")
    )


def test_a_tie_lights_both_ends_and_leads_to_each_passage(show, story):
    page = show(story, "#view=network")
    page.locator("#network .tie").last.press("Enter")
    passages = page.locator("#meetings .passage")
    assert (count := passages.count()) > 1
    passages.first.click()
    assert page.locator(".mention.lit").count() and page.locator(".mention.other").count()
    page.keyboard.press("n")
    expect(page.locator("#status")).to_contain_text(f"passage 2 of {count}")
    expect(page.locator(".current")).to_be_in_viewport()


def test_reload_back_and_a_link_keep_the_place(show):
    page = show(LONG)
    page.get_by_text("Le jour 200,").locator(".mention").first.click()
    top, link = scrolled(page), page.url
    page.reload()
    assert scrolled(page) == pytest.approx(top, abs=30)
    view(page, "Presence")
    assert (
        page.locator("#here").bounding_box()["x"]
        > page.locator(".strip svg").first.bounding_box()["width"] * 0.6
    )
    page.go_back()
    expect(page.locator(".current")).to_be_in_viewport()
    page.goto("about:blank")
    page.goto(link)
    expect(page.get_by_text("Le jour 200,").locator(".current")).to_be_in_viewport()


def test_choosing_a_character_or_stepping_never_throws_the_reader_back(show):
    page = show(LONG)
    page.locator(".mention").first.click()
    page.locator("#text").evaluate("text => text.scrollTop = 6000")
    page.keyboard.press("n")
    expect(page.locator(".current")).to_be_in_viewport()
    page.locator("#cast").get_by_text("père Vidal", exact=True).click()
    expect(page.locator(".current")).to_have_text("le père Vidal")
    assert scrolled(page) == 6000


def test_the_keyboard_reaches_a_mention_at_once(show):
    page = show(LONG)
    for key in ("Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".current")).to_be_focused()
    expect(page.locator(".current")).to_have_text("Mlle Roux")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("le père Vidal", "père Vidal"),
        ("mademoiselle roux", "Mlle Roux"),
        ("soeur", "Mlle Roux"),
        ("sœur", "Mlle Roux"),
    ],
)
def test_search_finds_a_character_however_it_is_typed(show, typed, name):
    page = show(LONG)
    page.locator("#search").fill(typed)
    expect(page.locator("#cast b")).to_have_text([name])
    expect(page.locator("#cast mark")).to_have_text(["sa sœur"] if "ur" in typed else [])


def test_search_finds_words_in_the_text(show):
    page = show(LONG)
    page.locator("#search").fill("JOUR  250, jean")
    page.locator("#search").press("Enter")
    page.locator("#found-view .passage").click()
    expect(page.locator("#text mark")).to_have_text(["jour 250, ", "Jean"])
    expect(page.locator("#text mark").first).to_be_in_viewport()


def test_a_characters_speech_and_words_lead_to_their_passages(show, story):
    heroine, own = story.characters[0], [m for m in story.mentions if m.character == 1][5]
    word = Attribute(own.start, own.end, "agent", "<i>aimer", True, (own.start, own.end))
    page = show(replace(story, attributes=[word]), "#view=character&character=1&tab=speech")
    expect(page.locator(".passage")).to_have_count(sum(quote.speaker == heroine.id for quote in story.quotes))
    page.locator(".passage").last.click()
    expect(page.locator(".theirs").first).to_be_in_viewport()
    page.go_back()
    page.get_by_role("button", name="Words").click()
    page.get_by_role("button", name="ne pas <i>aimer").click()
    page.locator(".passage").click()
    assert "".join(page.locator("#text mark").all_text_contents()) == story.text[own.start : own.end]


@pytest.mark.parametrize(
    "address",
    ["#view=x&at=NaN&mention=9-1", "#view=character&character=0&tab=constructor", "#tie=1-1&turn=x&mark=5"],
)
def test_a_broken_address_still_opens_the_book(show, story, address):
    expect(show(story, address).locator("main section:visible")).to_contain_text(
        "Marguerite" if "tab" in address else "e"
    )


def test_a_narrow_screen(show, story):
    page = show(story)
    page.set_viewport_size({"width": 340, "height": 640})
    for name in ("Text", "Questions", "Character", "Presence", "Network", "Cast"):
        view(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") == 340
        boxes = [
            own.bounding_box() for own in page.locator("#network text:visible, .strip button:visible").all()
        ]
        assert all(box["x"] >= 0 and box["x"] + box["width"] <= 340 for box in boxes)
    page.locator("#cast button").first.click()
    page.keyboard.press("n")
    expect(page.locator(".current")).to_be_in_viewport()


def test_markup_in_a_book_stays_text(show):
    markup = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'><!--"
    document = annotated(markup, f"😀 {markup} Zoé", [(2, 2 + len(markup), markup, "PER")])
    document.chapters = [Chapter(0, markup)]
    page = show(Resolved.of(document, language="fr"))
    for selector in ("h1", "#cast b", "#text .mention", "#pages option"):
        expect(page.locator(selector)).to_have_text(markup)
    assert page.evaluate("window.ran") is None


def test_a_book_with_no_characters(show):
    expect(show(Resolved("rain", "La pluie.", language="fr")).locator("#status")).to_have_text(
        "No character was found."
    )
