"""What the resolvers with a model share."""

from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from lcr.encoding.encoder import Encoder
from lcr.errors import LcrError
from lcr.resolvers.interface import Resolver


class Stored(Protocol):
    @property
    def width(self) -> int: ...

    def files(self) -> dict[str, bytes]: ...


Design = TypeVar("Design", bound=Stored)


@dataclass
class TrainedResolver(Resolver, Generic[Design]):
    model: Design
    encoder: Encoder

    def check_width(self, width: int) -> None:
        if width != self.model.width:
            raise LcrError(
                f"the encoder {self.encoder.settings.name} is not the one that the model was trained on"
            )
