"""One correction: exactly what it did, and the evidence by which another run finds the same people."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from lcr.document import Span
from lcr.formats.files import one_line

# An id of the run that it was made on, or the key of a character that corrections made.
Who = int | str
Role = Literal["speaker", "addressee"]
ROLES: tuple[Role, Role] = ("speaker", "addressee")


def _name(words: str) -> str:
    if not (name := one_line(words)):
        raise ValueError("a name cannot be empty")
    return name


_AS_TYPED = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
Name = Annotated[str, AfterValidator(_name)]


class _Stated(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Move(_Stated):
    """Gives mentions, or one role in some turns, to a character. A mention or `turn` of no one is dropped.

    With a `kind`, words that are no mention become one. `sure` sets the confidence to 1.
    """

    what: Literal["mention", "speaker", "addressee", "turn"] = "mention"
    at: list[Span]
    to: Who | None
    kind: Literal["", "pronoun", "noun", "name"] = ""
    sure: bool = False


class Traits(_Stated):
    who: Who
    name: Name | None = None
    gender: Annotated[Literal["male", "female", "unknown"] | None, _AS_TYPED] = None
    number: Annotated[Literal["singular", "plural", "unknown"] | None, _AS_TYPED] = None
    standing: Annotated[Literal["character", "walk-on", "piece"] | None, _AS_TYPED] = None
    narrator: bool | None = None


class Answer(_Stated):
    first: Span
    second: Span
    aliases: list[str]
    same: bool


class Person(_Stated):
    """A character as it then stood, apart from the mentions that the correction moves.

    `at` samples its most telling mentions. `listed` is what a cast list had set.
    """

    who: Who
    called: Name
    aliases: list[str] = []
    named: int = 0
    mentions: int = 0
    at: list[Span] = []
    listed: dict[str, str] = {}


class Place(NamedTuple):
    """A span, the text before it, and the text from its start on."""

    start: Annotated[int, Field(ge=0)]
    end: int
    before: str
    onward: str


class Refit(_Stated):
    """What `people` and `places` are in the run `on`, in their order, or why the correction is left out."""

    on: str
    people: list[Who | None] = []
    places: list[Span | None] = []
    left_out: str = ""
    instead: "Correction | None" = None


class Correction(_Stated):
    """Applied as it stands, in this order: `moves`, `join` (a guest, then its host), `characters`."""

    id: str
    note: str = ""
    characters: list[Traits] = []
    moves: list[Move] = []
    join: tuple[Who, Who] | None = None
    answer: Answer | None = None
    on: str = ""
    people: list[Person] = []
    places: list[Place] = []
    refit: Refit | None = None

    def parties(self) -> list[Who]:
        """Those without whom it means nothing."""
        taking = [move.to for move in self.moves if move.to is not None] + list(self.join or ())
        return taking if self.moves or self.join else [traits.who for traits in self.characters]

    @model_validator(mode="after")
    def _describes_everyone(self) -> Self:
        named = {*self.parties(), *(traits.who for traits in self.characters)}
        if unknown := named - {person.who for person in self.people}:
            raise ValueError(f"its people lack the character {unknown.pop()}")
        return self
