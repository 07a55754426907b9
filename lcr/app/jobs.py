"""One book, from its files to a Result."""

import threading
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lcr.app.strategies import Strategy, strategy_function, strategy_name
from lcr.characters.network import NetworkOptions
from lcr.characters.works import find_works
from lcr.corrections.cast import Link
from lcr.document import Cut, Document, joined
from lcr.encoding.cache import book_cache
from lcr.errors import LcrError
from lcr.formats import reading
from lcr.formats.cast_list import read_cast, unused_columns
from lcr.formats.files import check_length, read_bytes
from lcr.formats.writing import digest
from lcr.language import Language
from lcr.language.identify import check_alphabet, check_language
from lcr.models.catalogue import DEFAULT, model_digest, model_folder, model_language, part_folder, read_config
from lcr.output.building import with_cast
from lcr.output.found import Found
from lcr.output.result import Result
from lcr.progress import Progress

if TYPE_CHECKING:
    from lcr.models.resolvers.interface import TrainedResolver

_PAPER = "paper"
# A Dask worker runs several threads. One book at a time already uses all its cores.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Options:
    """`checks_language` is for a model that the user did not choose.

    `threads` overrides PyTorch's own number.
    """

    model: str = DEFAULT
    encoder: str | None = None
    device: str | None = None
    cast: Path | None = None
    heading: str | None = None
    gold_mentions: bool = False
    gold_chains: bool = False
    network: NetworkOptions = NetworkOptions()
    no_cast: bool = False
    checks_language: bool = False
    threads: int | None = None
    strategy: Strategy | None = None
    separate_works: bool | None = None

    def __post_init__(self) -> None:
        if self.cast and self.no_cast:
            raise LcrError(f"{self.cast}: give --cast or --no-cast, not both")
        if self.separate_works and self.gold_chains:
            raise LcrError("--gold-chains keeps the chains, and --separate-works would cut them")
        if self.strategy and self.gold_chains:
            raise LcrError("--gold-chains keeps the chains, and leaves none for --strategy to make")

    @property
    def language(self) -> Language:
        return model_language(self.model)

    @property
    def annotated(self) -> bool:
        return self.gold_mentions or self.gold_chains


def chosen_model(model: str | None, strategy: Strategy | None) -> str:
    return model or (_PAPER if strategy else DEFAULT)


def read_book(paths: Sequence[Path], options: Options) -> Document:
    book = joined(
        [reading.read(path, options.language, options.heading, options.annotated) for path in paths]
    )
    check_length(book.text, paths[0])
    persons = book.persons_only()
    if options.annotated and (others := len(book.mentions) - len(persons.mentions)):
        persons.cuts.append(Cut("mentions that are not of persons", 0, f"{others} mentions"))
    return persons


def sources(paths: Sequence[Path], options: Options) -> list[Path]:
    """Every file that reading the book opens."""
    read = (reading.annotations_of(path) if options.annotated else path for path in paths)
    return [part for path in read for part in reading.parts_of(path)]


def described_cast(options: Options) -> dict[str, str] | None:
    return _described(options.cast) if options.cast else None


def provenance(paths: Sequence[Path], options: Options) -> dict[str, Any]:
    """All that decides a result, for `run.json`."""
    model = None if options.gold_chains else {"name": options.model, "sha256": model_digest(options.model)}
    return {
        "lcr": version("lcr"),
        "inputs": [_described(path) for path in sources(paths, options)],
        "model": model,
        "parameters": {
            "encoder": options.encoder,
            "cast": described_cast(options),
            "heading": options.heading,
            "gold_mentions": options.gold_mentions,
            "gold_chains": options.gold_chains,
            "strategy": strategy_name(options.strategy),
            "separate_works": options.separate_works,
        },
    }


def run(book: Document, paths: Sequence[Path], options: Options, progress: Progress | None = None) -> Result:
    cast = read_cast(options.cast) if options.cast else []
    cast_list = read_bytes(options.cast) if options.cast else None
    options.network.check(book)
    record = provenance(paths, options)
    record["unused_cast_columns"] = unused_columns(options.cast) if options.cast else []
    if options.checks_language and not options.gold_chains:
        check_alphabet(book)
        check_language(book.text, options.language, paths[0] if paths else "the text")
    if not options.gold_chains:
        book = replace(book, works=find_works(book, options.language, options.separate_works))
    # PyTorch takes seconds to import, so bad input is reported before it.
    import torch

    from lcr.encoding.devices import threads
    from lcr.models.resolvers.annotated import AsAnnotated
    from lcr.models.resolvers.by_work import resolve_by_work
    from lcr.models.resolvers.elephant import PaperResolver
    from lcr.models.resolvers.interface import Run
    from lcr.models.speech import load_speech

    log = Run(
        options.gold_mentions, progress, strategy_function(options.strategy) if options.strategy else None
    )
    links: list[Link] = []
    if options.gold_chains:
        folder = model_folder(options.model)
        document = AsAnnotated(
            options.language, load_speech(part_folder(folder, read_config(folder)[1].dialogue))
        ).resolve(book, log)
    else:
        with _ONE_AT_A_TIME, threads(options.threads) if options.threads else nullcontext():
            with log.timing("model"):
                resolver = load_resolver(options)
            if options.strategy and not isinstance(resolver, PaperResolver):
                raise LcrError(
                    f"{options.model}: has no pair scores for a strategy to cluster; use --model paper"
                )
            (document, links), encoder = resolve_by_work(resolver, book, log), resolver.encoder
            encoder.cache.trim()
            record["threads"] = torch.get_num_threads()
        record["model"] |= {
            "encoder": asdict(encoder.settings),
            "revision": encoder.revision,
            "arithmetic": encoder.arithmetic,
            "device": str(encoder.device),
        }
    record["seconds"] = {step: round(seconds, 2) for step, seconds in log.seconds.items()}
    found = Found(document, links, cast)
    return with_cast(found, record, _network=options.network, _cast_list=cast_list)


def cast_notes(result: Result) -> list[str]:
    """What in the cast list had no effect."""
    cast, notes = result.run["parameters"]["cast"], []
    if unused := result.run.get("unused_cast_columns"):
        notes.append(
            f"{cast['file']}: not used: the column{'s' * (len(unused) > 1)} {', '.join(map(repr, unused))} "
            "(those read are name, aliases, gender and number)"
        )
    if unmatched := result.run.get("unmatched_cast"):
        notes.append(f"{cast['file']}: no mention was left for {', '.join(unmatched)}")
    if aliases := result.run.get("unmatched_aliases"):
        reason = " (no one narrates in the first person)" * (result.rules.phrases.NARRATOR in aliases)
        notes.append(f"{cast['file']}: no mention is called {', '.join(map(repr, aliases))}{reason}")
    return notes


def load_resolver(options: Options) -> "TrainedResolver[Any]":
    """Once a process, however many books it reads."""
    resolver = _loaded(options.model, model_digest(options.model), options.encoder, options.device)
    resolver.encoder.cache = book_cache()
    return resolver


@lru_cache(maxsize=1)
def _loaded(name: str, _digest: str, encoder: str | None, device: str | None) -> "TrainedResolver[Any]":
    from lcr.encoding.devices import choose_device
    from lcr.models.resolvers.loading import load

    return load(model_folder(name), encoder, choose_device(device))


def _described(path: Path) -> dict[str, str]:
    return {"file": str(path.absolute()), "sha256": digest(read_bytes(path))}
