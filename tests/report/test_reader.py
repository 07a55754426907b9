import pytest
from playwright.sync_api import expect, sync_playwright

from lcr.characters.network import NetworkOptions, co_occurrences
from lcr.document import Chapter, annotated
from lcr.report.reader import reader_page
from tests.support import written


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    page, problems = browser.new_page(), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: request.url.startswith("file:") or problems.append(request.url))

    def opened(document):
        html = reader_page(document, co_occurrences(document, NetworkOptions()))
        page.goto(written(tmp_path / "reader.html", html).as_uri())
        return page

    yield opened
    page.close()
    assert problems == []


def test_a_click_on_a_character_lights_its_mentions(show, story):
    page, bastien = show(story), next(c for c in story.characters if c.name == "Bastien")
    page.locator("#cast").get_by_text("Bastien", exact=True).click()
    own = zip(story.mentions, story.chapter_numbers(), strict=True)
    words = [story.text[m.start : m.end] for m, chapter in own if m.character == bastien.id and chapter == 1]
    expect(page.locator(".mention.lit")).to_have_text(words)
    assert (
        page.locator("#text").text_content() == story.text[story.chapters[0].start : story.chapters[1].start]
    )
    assert page.locator(".mention .mention").count() > 0


def test_keys_step_through_a_characters_mentions_across_chapters(show, story):
    page, heroine = show(story), story.characters[0]
    page.locator("#cast button").first.click()
    for _ in range(heroine.mentions):
        page.keyboard.press("ArrowRight")
    expect(page.locator("#pages option:checked")).to_have_text("CHAPITRE III")
    page.keyboard.press("p")
    expect(page.locator("#status")).to_contain_text(f"{heroine.mentions - 1} of {heroine.mentions}")
    expect(page.locator(".current")).to_be_in_viewport()


def test_search_and_minor_characters(show, story):
    page = show(story)
    main = page.locator(".character").count()
    page.locator("#minor summary").click()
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
    expect(page.locator("#network line")).to_have_count(story.network().number_of_edges())
    page.locator("#network line").last.press("Enter")
    expect(page.locator(".current")).to_be_in_viewport()


def test_a_narrow_screen(show, story):
    page = show(story)
    page.set_viewport_size({"width": 340, "height": 640})
    for view in ("Text", "Presence", "Network", "Cast"):
        page.get_by_role("button", name=view, exact=True).click()
        assert page.evaluate("document.documentElement.scrollWidth") == 340
    page.locator("#cast button").first.click()
    expect(page.locator(".current")).to_be_in_viewport()


def test_markup_in_a_book_stays_text(show):
    markup = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'><!--"
    document = annotated(markup, f"😀 {markup} Zoé", [(2, 2 + len(markup), markup, "PER")])
    document.chapters = [Chapter(0, markup)]
    page = show(document)
    for selector in ("h1", "#cast b", "#text .mention", "#pages option"):
        expect(page.locator(selector)).to_have_text(markup)
    assert page.evaluate("window.ran") is None


def test_a_book_with_no_characters(show):
    expect(show(annotated("rain", "La pluie.", [])).locator("#status")).to_have_text(
        "No character was found."
    )
