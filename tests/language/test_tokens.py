from hypothesis import given
from hypothesis import strategies as st

from lcr.language.tokens import LONGEST_SENTENCE, tokenize
from tests.support import FRENCH


def test_clitics_and_elisions_are_tokens():
    assert (
        tokenize("Donnez-le-moi, qu’a-t-il dit ?", FRENCH).forms
        == "Donnez - le - moi , qu' a - t - il dit ?".split()
    )


def test_a_title_does_not_end_a_sentence():
    tokens = tokenize("M. Morrel entra. Ah ! dit-il.\nOui", FRENCH)
    assert [tokens.forms[start] for start, _ in tokens.sentence_ranges()] == ["M", "Ah", "Oui"]


def test_the_encoder_reads_one_typography():
    spellings = ["« J'ai peur ! » dit-il...", "“J’ai peur!” dit‑il…", '"J\'ai peur\xa0!" dit-il...']
    assert {tokenize(text, FRENCH).standard_text()[0] for text in spellings} == {spellings[0]}


def test_a_text_without_punctuation_still_has_sentences():
    assert (
        max(end - start for start, end in tokenize("mot " * 1000, FRENCH).sentence_ranges())
        == LONGEST_SENTENCE
    )


@given(st.text())
def test_tokens_cover_all_but_the_blanks(text):
    tokens = tokenize(text, FRENCH)
    assert "".join(text[a:b] for a, b in zip(tokens.starts, tokens.ends, strict=True)) == "".join(
        text.split()
    )
