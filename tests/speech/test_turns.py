import pytest
from hypothesis import given
from hypothesis import strategies as st

from lcr.document import Document, annotated
from lcr.language.tokens import tokenize
from lcr.models.resolvers.annotated import AsAnnotated
from lcr.speech.turns.dialogue import find_dialogue
from tests.support import FRENCH, SPEECH

OPENING = "Le soir tombait sur la ville. Pierre traversa la place et entra chez sa sœur.\n\n"
CLOSING = "\n\nLa pluie se mit à tomber, et Pierre rentra chez lui par le quai."


def turns(text):
    return [
        (quote.kind, quote.text) for quote in AsAnnotated(FRENCH, SPEECH).resolve(Document("", text)).quotes
    ]


@pytest.mark.parametrize(
    ("passage", "said"),
    [
        ("— Tu pars ?\n\n— Oui, demain.", ["Tu pars ?", "Oui, demain."]),
        ("- Tu pars ?\n\n-- Oui, demain.", ["Tu pars ?", "Oui, demain."]),
        ("Il demanda : « Tu pars ? » Elle répondit : “Oui, demain.”", ["Tu pars ?", "Oui, demain."]),
        (
            "« Tu pars ?\n\n— Oui, demain.\n\n— Je te suivrai. »",
            ["Tu pars ?", "Oui, demain.", "Je te suivrai."],
        ),
        (
            "« Tu pars ? dit-il. — Oui, demain. — Je te suivrai. »",
            ["Tu pars ?", "Oui, demain.", "Je te suivrai."],
        ),
        (
            "— Je pars, dit Marthe en se levant, et je ne reviendrai pas.",
            ["Je pars, et je ne reviendrai pas."],
        ),
        ("« Je pars », lui dit-elle, « et je ne reviendrai pas. »", ["Je pars et je ne reviendrai pas."]),
        (
            "« J'ai quitté la ferme à seize ans.\n\n« Mon oncle me prit chez lui.\n\n« Il mourut en hiver. »",
            ["J'ai quitté la ferme à seize ans. Mon oncle me prit chez lui. Il mourut en hiver."],
        ),
        (
            "— Le notaire m'a dit : « Vous êtes ruinée. » Je ne l'ai pas cru.",
            ["Le notaire m'a dit : « Vous êtes ruinée. » Je ne l'ai pas cru.", "Vous êtes ruinée."],
        ),
    ],
)
def test_the_ways_of_marking_speech(passage, said):
    assert turns(OPENING + passage + CLOSING) == [("speech", text) for text in said]


@pytest.mark.parametrize(
    ("passage", "thought"),
    [
        (
            "Je suis perdu, pensa Pierre ; elle ne me pardonnera jamais.",
            "Je suis perdu, elle ne me pardonnera jamais.",
        ),
        (
            "Que vais-je devenir ? se dit-il. Je n'ai plus un sou.",
            "Que vais-je devenir ? Je n'ai plus un sou.",
        ),
        ("Il se disait : « Je suis perdu. »", "Je suis perdu."),
    ],
)
def test_a_tagged_thought_needs_no_mark(passage, thought):
    assert turns(OPENING + passage + CLOSING) == [("thought", thought)]


def test_a_letter_inside_a_novel():
    letter = "Mon frère, je pars ce soir, et je serai chez toi dimanche. Ne dis rien à maman, qui a peur."
    assert turns(f"{OPENING}Il ouvrit la lettre et lut :\n\n« {letter} »{CLOSING}") == [("letter", letter)]


def test_a_narrator_who_tells_in_the_present_is_not_speaking():
    told = "Je m'ennuie dans cette chambre. Je regarde la cour, et je compte mes pas. Personne ne vient.\n\n"
    assert turns(f"{told * 3}— Lève-toi, me dit-elle.\n\n{told}") == [("speech", "Lève-toi,")]


def test_narration_at_the_start_of_a_text_is_not_taken_for_speech():
    text = "Le soir tombait sur la ville. Pierre traversa la place et entra chez sa sœur.\n\n— Tu pars ?"
    assert turns(f"{text}\n\n— Oui, demain.{CLOSING}") == [
        ("speech", "Tu pars ?"),
        ("speech", "Oui, demain."),
    ]


PIECES = [
    "—",
    "«",
    "»",
    '"',
    ":",
    ",",
    ".",
    "?",
    "\n",
    "(",
    ")",
    "Pierre",
    "je",
    "vous",
    "dit-il",
    "pensa Marthe",
    "Oui",
]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=40).map(" ".join).filter(str.strip))
def test_turns_nest_and_never_cross_whatever_the_marks(text):
    tokens = tokenize(text, FRENCH)
    dialogue = find_dialogue(Document("", text), tokens, SPEECH.tagger)
    for number, turn in enumerate(dialogue.turns):
        assert all(start < end for start, end in turn.pieces) and turn.pieces == sorted(turn.pieces)
        assert dialogue.parents[number] < number
        assert not turn.parent or turn.parent.start <= turn.start < turn.end <= turn.parent.end
        assert all(
            other.end <= turn.start for other in dialogue.turns[:number] if other.parent is turn.parent
        )
    people = [
        (a, b, text[a:b], "PER") for a, b in zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True)
    ]
    result = AsAnnotated(FRENCH, SPEECH).resolve(
        annotated("", text, [own for own in people if own[2] in ("Pierre", "je", "vous")])
    )
    known = {None, *(character.id for character in result.characters)}
    for quote in result.quotes:
        assert {quote.speaker, quote.addressee} <= known and 0 <= quote.confidence <= 1
        assert 0 <= quote.start < quote.end <= len(text) and quote.words > 0
