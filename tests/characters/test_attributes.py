import pytest
import spacy
from spacy.tokens import Doc

import lcr
from lcr.language.fr.grammar import predicates_of
from lcr.language.fr.verbs import infinitive
from tests.support import STORY, table

VOCABULARY = spacy.blank("fr").vocab


def roles(parse, mention, is_tag=False):
    """`parse` has word/lemma/part of speech/head/relation, as the French treebanks annotate them."""
    words, lemmas, parts, heads, relations = zip(*(own.split("/") for own in parse.split()), strict=True)
    doc = Doc(
        VOCABULARY,
        list(words),
        lemmas=list(lemmas),
        pos=list(parts),
        heads=list(map(int, heads)),
        deps=list(relations),
    )
    found = predicates_of(doc[mention : mention + 1], is_tag)
    return {f"{own.role} {'not ' * own.negated}{own.lemma}" for own in found}


IL = "il/il/PRON"
CASES = {
    "coordinated verbs": (
        f"{IL}/1/nsubj entra/entrer/VERB/1/ROOT et/et/CCONJ/3/cc salua/saluer/VERB/1/conj",
        0,
        {"agent entrer", "agent saluer"},
    ),
    "a verb with its own subject": (
        f"{IL}/1/nsubj entra/entrer/VERB/1/ROOT elle/elle/PRON/3/nsubj rit/rire/VERB/1/conj",
        0,
        {"agent entrer"},
    ),
    "a passive": (f"{IL}/2/nsubj:pass fut/être/AUX/2/aux:pass tué/tuer/VERB/2/ROOT", 0, {"patient tuer"}),
    "its agent": ("tué/tuer/VERB/0/ROOT par/par/ADP/2/case Jean/Jean/PROPN/0/obl:agent", 2, {"agent tuer"}),
    "no passive": (
        f"{IL}/2/nsubj:pass est/être/AUX/2/aux:pass parti/partir/VERB/2/ROOT",
        0,
        {"agent partir"},
    ),
    "an inverted pronoun": (
        f"demanda/demanda/VERB/0/ROOT -t/t/PRON/0/dep -{IL}/0/obj",
        2,
        {"agent demander"},
    ),
    "a relative subject": (
        "Jean/Jean/PROPN/0/ROOT qui/qui/PRON/2/nsubj dort/dormir/VERB/0/acl:relcl",
        0,
        {"agent dormir"},
    ),
    "a relative object": (
        f"Jean/Jean/PROPN/0/ROOT qu'/que/PRON/3/obj {IL}/3/nsubj aime/aimer/VERB/0/acl:relcl",
        0,
        {"patient aimer"},
    ),
    "a negation": (
        f"{IL}/2/nsubj ne/ne/ADV/2/advmod dort/dormir/VERB/2/ROOT pas/pas/ADV/2/advmod",
        0,
        {"agent not dormir"},
    ),
    "no negation": (
        f"{IL}/2/nsubj n'/ne/ADV/2/advmod aime/aimer/VERB/2/ROOT que/que/ADV/4/advmod Lise/Lise/PROPN/2/obj",
        0,
        {"agent aimer"},
    ),
    "a possessive": ("sa/son/DET/1/det fortune/fortune/NOUN/1/ROOT", 0, {"possession fortune"}),
    "an owner": ("dot/dot/NOUN/0/ROOT de/de/ADP/2/case Lise/Lise/PROPN/0/nmod", 2, {"possession dot"}),
    "a predicate": (
        "Lise/Lise/PROPN/2/nsubj était/être/AUX/2/cop riche/riche/ADJ/2/ROOT",
        0,
        {"modifier riche"},
    ),
    "an epithet": ("pauvre/pauvre/ADJ/1/amod Lise/Lise/PROPN/1/ROOT", 1, {"modifier pauvre"}),
}


@pytest.mark.parametrize("case", CASES)
def test_a_mentions_roles(case):
    parse, mention, expected = CASES[case]
    assert roles(parse, mention) == expected


def test_the_name_after_a_verb_of_speech_is_its_agent():
    assert roles("répondit/répondit/VERB/0/ROOT Jean/Jean/PROPN/0/obj", 1, is_tag=True) == {"agent répondre"}


def test_the_past_historic_gets_its_infinitive():
    written = "dit fit reprit songea avança gémit revint s'écria aimer prendre".split()
    assert (
        list(map(infinitive, written))
        == "dire faire reprendre songer avancer gémir revenir s'écrier aimer prendre".split()
    )


def test_with_no_pipeline_one_line_says_how_to_get_one(story, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(spacy.util, "get_installed_models", list)
    cli("resolve", STORY, "--out", tmp_path)
    for options in ((), ("--parser", "blank:fr"), ("--parser", tmp_path / "none")):
        done = cli("profile", tmp_path / STORY.stem, *options)
        assert (
            done.code == 1
            and len(done.err.splitlines()) == 1
            and "spacy download fr_core_news_md" in done.err
        )


def test_the_table_follows_its_mentions_through_a_rerun(story, tmp_path, monkeypatch):
    """Speech tags need no parse, so a blank pipeline finds those."""
    monkeypatch.setattr("lcr.output.result.load_pipeline", lambda *_: spacy.blank("fr"))
    frame = lcr.resolve(STORY, out=tmp_path, progress=False).profile(progress=False)
    path = tmp_path / STORY.stem / "attributes.tsv"
    assert table(path).values.tolist() == frame.values.tolist()
    (row,) = frame[frame.start == story.text.index("répondit Mme Aubert")].itertuples()
    assert (row.name, row.role, row.lemma, story.text[row.start : row.end]) == (
        "Mme Aubert",
        "agent",
        "répondre",
        "répondit",
    )
    (cast := tmp_path / "cast.csv").write_text("name,aliases\nLa doctoresse,Mme Aubert", encoding="utf-8")
    lcr.resolve(STORY, out=tmp_path, cast=cast, progress=False)
    assert "La doctoresse" in table(path).name.tolist()
