"""A sketch of English, to show that the interface can hold it with no change outside a language's folder."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from lcr.formats import plain
from lcr.language import terms
from lcr.language.headings import CHAPTER, Heading
from lcr.language.terms import Phrase
from lcr.language.tokens import CLOSING_QUOTE, OPENING_QUOTE, tokenize
from lcr.mentions.table import describe
from lcr.speech.speakers import cues as roles
from lcr.speech.speakers.cues import find_cues
from lcr.speech.turns.dialogue import find_dialogue
from tests.support import FRENCH, marked

TOKEN = re.compile(r"n[’']t\b|[’']s\b|\w+?(?=n[’']t\b)|\w+|\S")
MARKS = {"‘": OPENING_QUOTE, "’": CLOSING_QUOTE}
PRONOUNS = {"i": terms.FIRST_SINGULAR, "you": terms.SECOND_PLURAL, "she": terms.SHE}


def split(text):
    return (
        (MARKS.get(token[0]) or token[0].replace("’", "'"), *token.span()) for token in TOKEN.finditer(text)
    )


def spelled(previous, form, is_apart):
    return " " * is_apart + {OPENING_QUOTE: "“", CLOSING_QUOTE: "”"}.get(form, form)


def read_phrase(forms, owner_at, proper):
    word = forms[-1].lower()
    if word in PRONOUNS:
        return Phrase(terms.PRONOUN, PRONOUNS[word], head=word)
    return Phrase(terms.NAME, head=word, names=(word,)) if word in proper else Phrase(terms.NOUN, head=word)


def heading_of(line):
    match = re.fullmatch("CHAPTER (ONE|TWO)", line)
    return match and Heading(CHAPTER, 1 + (match[1] == "TWO"), match.end(), "")


def like(part, **changes):
    return SimpleNamespace(**vars(part) | changes)


ENGLISH = replace(
    FRENCH,
    writing=like(FRENCH.writing, split=split, spelled=spelled),
    phrases=like(FRENCH.phrases, PRONOUNS=PRONOUNS, read_phrase=read_phrase),
    speech=like(
        FRENCH.speech,
        SUBJECTS=frozenset(PRONOUNS),
        is_insert=lambda words, capitals: "said" in words[:2],
        is_tag=lambda forms, first, last, phrase: "said" in (forms[first - 1], forms[last + 1]),
        subject_from=lambda words: 0,
    ),
    headings=like(FRENCH.headings, heading_of=heading_of),
)


def test_tokens_and_the_text_that_the_encoder_reads():
    tokens = tokenize("‘I don’t know Tom’s aunt.’", ENGLISH)
    assert tokens.forms == "« I do n't know Tom 's aunt . »".split()
    assert tokens.standard_text()[0] == "“I don't know Tom's aunt.”"


@pytest.mark.parametrize("tag", ["said Tom", "Tom said", "said she", "she said"])
def test_a_tag_in_either_order(tag):
    speaker = tag.replace("said", "").strip()
    book = marked(f"‘[I|a] don’t know [you|b],’ {tag.replace(speaker, f'[{speaker}|a]')}.")
    tokens = tokenize(book.text, ENGLISH)
    table = describe(tokens, tokens.covering(book.spans()))
    dialogue = find_dialogue(book, tokens, SimpleNamespace(spoken=lambda prose: prose.marked))
    cues = find_cues(tokens, table, dialogue, [])
    assert table.role.tolist() == [terms.SPEAKER, terms.ADDRESSEE, terms.TAG]
    assert dict(zip(cues.mention.tolist(), cues.role.tolist(), strict=True)) == {
        0: roles.FIRST,
        1: roles.SECOND,
        2: roles.TAG,
    }


def test_chapters_numbered_in_words():
    story = "It rained all day, and nobody came to the house. " * 5
    book = plain.parse(f"CHAPTER ONE\n\n{story}\n\nCHAPTER TWO\n\n{story}", "book", ENGLISH)
    assert [chapter.title for chapter in book.chapters] == ["CHAPTER ONE", "CHAPTER TWO"]
