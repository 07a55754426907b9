"""Floors for the shipped models, on real prose that none of them learned from."""

import csv
import re
from dataclasses import replace

import pytest

import lcr
from lcr.app.jobs import Options, load_resolver
from lcr.document import Document
from lcr.evaluation.metrics import f1_scores
from lcr.formats import reading
from lcr.research.parts import fold_judge
from lcr.research.workspace import Workspace
from tests.support import FRENCH, definitions


def opening(folder, novel, length):
    """The text of 7-romans' first tokens, and whose each name is, by the offset of its last letter."""
    with (folder / f"{novel}.csv").open(encoding="utf-8") as forms:
        owners = {row["Form"]: row["Entity"] for row in csv.DictReader(forms) if row["Type"] == "PER"}
    rows = [line.split() for line in (folder / f"{novel}.conll").read_text(encoding="utf-8").splitlines()]
    rows, text, names, form = [row for row in rows if len(row) == 2][:length], "", {}, []
    for (word, tag), (_, following) in zip(rows, rows[1:], strict=False):
        text += word if re.match(r"[,.']|-\w", word) or text.endswith("'") else f" {word}"
        form = [*form, word] if tag == "I-PER" else [word]
        if tag.endswith("PER") and following != "I-PER" and (owner := owners.get(" ".join(form))):
            names[len(text) - 2] = owner
    return text[1:], names


@pytest.mark.parametrize(("model", "floor"), [("accurate", 85), ("fast", 80)])
def test_the_names_in_the_opening_of_a_novel(shared, model, floor):
    unseen = fold_judge(Workspace("."), "LeRougeEtLeNoir")
    resolver = replace(load_resolver(Options(model)), judge=unseen)
    text, names = opening(shared / "upstream" / "casts", "LeRougeEtLeNoir", 6000)
    mentions = sorted(resolver.resolve(Document("", text)).mentions, key=lambda m: m.end - m.start)
    found = {at: next((m.character for m in mentions if m.start <= at < m.end), -at) for at in names}
    assert len(names) > 50 and f1_scores(names, found)["b_cubed"] > floor


def test_the_speakers_of_turns_whose_tags_are_hidden(shared):
    unseen = definitions("french/resolve_unseen")
    novel = reading.read(shared / "upstream" / "novels" / "FRA01401_Fleuriot.xml", FRENCH).text
    text, hidden = unseen.with_tags_hidden(novel[:60_000], FRENCH)
    counts = unseen.hidden_tallies(lcr.resolve(text, model="fast", progress=False), hidden)
    assert counts["turns"] >= 10 and counts["right_speaker"] >= counts["turns"] / 2
