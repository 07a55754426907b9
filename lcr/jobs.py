"""One book, from its files to a Result."""

import hashlib
import threading
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lcr.characters.network import NetworkOptions
from lcr.document import Cut, Document, joined
from lcr.encoding.cache import book_cache
from lcr.formats import reading
from lcr.formats.cast_list import read_cast
from lcr.formats.files import check_length, read_bytes
from lcr.models.catalogue import DEFAULT, model_digest, model_folder
from lcr.report.result import Result

if TYPE_CHECKING:
    from lcr.encoding.encoder import Encoder, Progress
    from lcr.models.model import Model
    from lcr.mscaw.model import WordModel

# A Dask worker runs several threads. One book at a time already uses all its cores.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Options:
    model: str = DEFAULT
    encoder: str | None = None
    device: str | None = None
    cast: Path | None = None
    heading: str | None = None
    gold_mentions: bool = False
    gold_chains: bool = False
    network: NetworkOptions = NetworkOptions()

    @property
    def annotated(self) -> bool:
        return self.gold_mentions or self.gold_chains


def read_book(paths: Sequence[Path], options: Options) -> Document:
    book = joined([reading.read(path, options.heading, options.annotated) for path in paths])
    check_length(book.text, paths[0])
    persons = book.persons_only()
    if options.annotated and (others := len(book.mentions) - len(persons.mentions)):
        persons.cuts.append(Cut("mentions that are not of persons", 0, f"{others} mentions"))
    return persons


def provenance(paths: Sequence[Path], options: Options) -> dict[str, Any]:
    """All that decides a result, for `run.json`."""
    sources = [reading.annotations_of(path) if options.annotated else path for path in paths]
    model = None if options.gold_chains else {"name": options.model, "sha256": model_digest(options.model)}
    return {
        "lcr": version("lcr"),
        "inputs": [_described(part) for path in sources for part in reading.parts_of(path)],
        "model": model,
        "parameters": {
            "encoder": options.encoder,
            "cast": options.cast and _described(options.cast),
            "heading": options.heading,
            "gold_mentions": options.gold_mentions,
            "gold_chains": options.gold_chains,
        },
    }


def run(
    book: Document, paths: Sequence[Path], options: Options, progress: "Progress | None" = None
) -> Result:
    cast = read_cast(options.cast) if options.cast else []
    options.network.check(book)
    record = provenance(paths, options)
    # PyTorch takes seconds to import, so bad input is reported before it.
    from lcr import pipeline

    log = pipeline.Log()
    if options.gold_chains:
        document = pipeline.as_annotated(book, log, cast)
    else:
        with _ONE_AT_A_TIME:
            with log.timing("model"):
                model, encoder = load_model(options)
            document = pipeline.resolved(book, model, encoder, log, cast, options.gold_mentions, progress)
            encoder.cache.trim()
        record["model"] |= {"encoder": asdict(encoder.settings), "device": str(encoder.device)}
    record["unmatched_cast"] = [row.name for row in log.unmatched]
    record["seconds"] = {step: round(seconds, 2) for step, seconds in log.seconds.items()}
    return Result(**vars(document), run=record, _network=options.network)


def load_model(options: Options) -> tuple["Model | WordModel", "Encoder"]:
    """Once a process, however many books it reads."""
    model, encoder = _loaded(options.model, model_digest(options.model), options.encoder, options.device)
    encoder.cache = book_cache()
    return model, encoder


@lru_cache(maxsize=1)
def _loaded(
    name: str, _digest: str, encoder: str | None, device: str | None
) -> tuple["Model | WordModel", "Encoder"]:
    from lcr.encoding.devices import choose_device
    from lcr.models.loading import load

    return load(model_folder(name), encoder, choose_device(device))


def _described(path: Path) -> dict[str, str]:
    return {"file": str(path.absolute()), "sha256": hashlib.sha256(read_bytes(path)).hexdigest()}
