"""Whatever is corrected, taken back, saved and run again, the page, the tables and a fresh build agree."""

import json
import random
import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest

import lcr
from lcr.characters.resolved import Question
from lcr.formats import sacr
from lcr.models.resolvers.annotated import AsAnnotated
from tests.support import written

# One correction, made through the page's own dialogs.
CORRECT = """async ([kind, a, b, c]) => {
  const among = (items, number) => items[number % items.length], pause = () => new Promise(queueMicrotask);
  const mention = among(mentions, a), turn = among(turns, a), { character } = mention;
  const word = among([...book.text.matchAll(/\\p{L}{4,}/gu)], a * 7);
  const span = { start: word.index, end: word.index + word[0].length };
  const press = (view, ...selectors) => {
    go({ view, character: `${character.id}` });
    return selectors.map((selector) => among([...document.querySelectorAll(selector)], b));
  };
  [
    () => moveMention(mention),
    () => moveAlias(character.mentions.filter((m) => m.designation === mention.designation)),
    () => movePassage(character.mentions.slice(c % 3 && -3, c % 3 ? undefined : 3)),
    () => dropMention(mention),
    () => changeSpeaker(turn),
    () => changeAddressee(turn),
    () => canBeMarked(span) && markMention(span),
    () => press("character", "#character-view form button[type]")[0].click(),
    () => {
      const [input] = press("character", "#character-view input");
      input.value = `Nom\\u0001 ${b}`;
      input.form.requestSubmit();
    },
    () => {
      const [select] = press("character", "#character-view select");
      select.selectedIndex = c % 3;
      select.dispatchEvent(new Event("change"));
    },
    () => press("questions", ".question [aria-pressed]")[0]?.click(),
    () => press("corrections", "#corrections-view li button")[0]?.click(),
    () => press("corrections", "#corrections-view li button")[0]?.click(),
    undo,
  ][kind]();
  const choices = [...byId("choices").querySelectorAll("button")];
  if (byId("picker").open) choices.at(c % 3 ? b % 4 : -1 - b % 2).click();
  await pause();
  await pause();
  if (byId("preview").open) {
    if (c % 2) among(byId("going").querySelectorAll("input"), b).click();
    [...byId("decide").querySelectorAll("button:enabled")][0].click();
  }
  await pause();
  await pause();
}"""
KINDS = 14
SHOWN = """JSON.stringify([
  mentions.map((m) => [
    spanToFile(m), m.character.id, m.confidence, m.alias, m.follows ? spanToFile(m.follows) : null]),
  turns.map((t) => [spanToFile(t), t.speaker?.id ?? null, t.addressee?.id ?? null, t.confidence]),
  cast().map((c) => [c.id, c.name, c.mentions.length, c.gender, c.number, c.narrator, c.standing]),
  askable().filter((question) => question.answer === null).length,
])"""
SAVE = """new Promise((done) => {
  URL.createObjectURL = (blob) => { blob.text().then(done); return "#"; };
  HTMLAnchorElement.prototype.click = () => {};
  save();
})"""


def in_tables(folder):
    book = lcr.load(folder)
    mentions = [
        [span, m.character, round(100 * m.confidence), book.aliases.get(span, ""), book.follows.get(span)]
        for span, m in zip(book.spans(), book.mentions, strict=True)
    ]
    turns = [[(q.start, q.end), q.speaker, q.addressee, round(100 * q.confidence)] for q in book.quotes]
    cast = [
        [c.id, c.name, c.mentions, c.gender, c.number, c.narrator, book.standing[c.id]]
        for c in book.characters
    ]
    return json.loads(json.dumps([mentions, turns, cast, len(book.questions)]))


def as_another_model_finds_it(story, model):
    """Some mentions missed, some given to others, two characters joined, and the text shifted."""
    draw, ids = random.Random(model), [character.id for character in story.characters]
    joined = dict([draw.sample(ids[:6], 2)])
    mentions = [
        replace(
            m, character=draw.choice(ids) if draw.random() < 0.05 else joined.get(m.character, m.character)
        )
        for m in story.mentions
        if draw.random() < 0.97
    ]
    source = sacr.write(
        replace(
            story,
            mentions=mentions,
            chapters=[],
            characters=[replace(c, name=f"c{c.id}") for c in story.characters],
        )
    )[0]
    return "😀 Il pleuvait.\n\n" * (model % 2) + source


@pytest.fixture(autouse=True)
def with_questions(monkeypatch):
    resolve = AsAnnotated.resolve

    def asking(*arguments):
        book = resolve(*arguments)
        names = list({alias: span for span, alias in book.aliases.items()}.items())
        pairs = zip(names[::2], names[1::2], strict=False)
        return replace(
            book, questions=[Question(one, other, (alias,), 0.5, 1) for (_, one), (alias, other) in pairs]
        )

    monkeypatch.setattr(AsAnnotated, "resolve", asking)


def walk(page, cli, story, path, seed):
    draw, folder, model = random.Random(seed), path / "out" / "book", 0

    def run(out):
        book = written(path / "book.sacr", as_another_model_finds_it(story, model))
        assert cli("resolve", book, "--gold-chains", "--out", out).code == 0

    def shown():
        return json.loads(page.value(SHOWN))

    run(folder.parent)
    page.open(folder)
    for _ in range(6):
        for _ in range(8):
            page.value(f"({CORRECT})({[draw.randrange(n) for n in (KINDS, 9999, 9999, 9999)]})")
        before = shown()
        if draw.random() < 0.5:
            page.open(folder)
            assert shown() == before
        file = written(path / "saved.json", page.value(SAVE))
        if is_rerun_first := draw.random() < 0.2:
            model = draw.randrange(3)
            run(folder.parent)
        assert cli("correct", folder, file).code == 0
        assert is_rerun_first or in_tables(folder) == before
        if draw.random() < 0.5:
            model = draw.randrange(3)
            run(folder.parent)
        assert cli("correct", folder, file).out.count("0 corrections applied\n") == 1
        page.open(folder)
        assert shown() == in_tables(folder) and page.value("byId('save').disabled")
        run(path / "fresh")
        assert cli("correct", path / "fresh" / "book", folder / "corrections.json").code == 0
        assert in_tables(path / "fresh" / "book") == in_tables(folder)
        shutil.rmtree(path / "fresh")
    assert len(lcr.load(folder).run["corrections"]) > 10


@pytest.mark.parametrize("seed", range(3))
def test_in_chromium(show, cli, story, tmp_path, seed):
    tab = show(story)

    def opened(folder):
        tab.goto("about:blank")
        tab.goto((folder / "reader.html").as_uri())

    walk(SimpleNamespace(value=tab.evaluate, open=opened), cli, story, tmp_path, seed)


def test_in_firefox(tab, cli, story, tmp_path):
    def opened(folder):
        for address in ("about:blank", (folder / "reader.html").as_uri()):
            tab.browse("navigate", url=address, wait="complete")

    walk(SimpleNamespace(value=tab.value, open=opened), cli, story, tmp_path, 3)
