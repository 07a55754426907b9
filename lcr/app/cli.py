"""The `lcr` command. Each subcommand imports what it needs, so that `--help` answers at once."""

import atexit
import gc
import io
import json
import re
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from lcr.errors import LcrError

app = typer.Typer(
    help="Find the characters of French novels.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

_MODELS = "accurate, fast, multilingual, paper, or a folder from `lcr train`."
Model = Annotated[str, Option(metavar="NAME|DIR", help=_MODELS)]
Encoder = Annotated[
    str | None, Option(metavar="DIR", help="A local copy of the model's encoder, to download nothing.")
]
Device = Annotated[
    str | None, Option(metavar="D", help="cpu, cuda or mps. By default, the best that is present.")
]
ResultFolder = Annotated[Path, Argument(readable=False, help="A folder that `lcr resolve` wrote.")]


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"lcr {version('lcr')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    pass


@app.command()
def resolve(
    books: Annotated[
        list[Path],
        Argument(
            metavar="BOOK...",
            readable=False,
            help="Text, EPUB, TEI, HTML, Markdown, Word or annotated files, or folders of them.",
        ),
    ],
    out: Annotated[Path, Option(metavar="DIR", readable=False, help="Each book gets a folder in here.")],
    join: Annotated[bool, Option("--join", help="Read the files as volumes of one book, in order.")] = False,
    cast: Annotated[
        Path | None,
        Option(
            metavar="FILE", readable=False, help="An edited characters.tsv, or a table of names and aliases."
        ),
    ] = None,
    no_cast: Annotated[
        bool, Option("--no-cast", help="Start afresh, without the cast list that the result folder keeps.")
    ] = False,
    heading: Annotated[str | None, Option(metavar="REGEX", help="What chapter headings start with.")] = None,
    separate_works: Annotated[
        bool | None,
        Option(
            "--separate-works/--one-work",
            help="Whether each tale or fable has its own cast. By default, if they share almost no names.",
        ),
    ] = None,
    gold_mentions: Annotated[
        bool, Option("--gold-mentions", help="Keep an annotated file's mentions, and only link them.")
    ] = False,
    gold_chains: Annotated[
        bool, Option("--gold-chains", help="Keep its chains too, and only make the tables and the reader.")
    ] = False,
    network: Annotated[
        str, Option(metavar="KIND", help="presence: who is mentioned near whom. speech: who addresses whom.")
    ] = "presence",
    window: Annotated[int, Option(min=1, help="Network: words within which two mentions co-occur.")] = 30,
    min_mentions: Annotated[int, Option(min=1, help="Network: least mentions of a character.")] = 5,
    chapters: Annotated[
        str | None, Option(metavar="FIRST-LAST", help="Network: only these chapters.")
    ] = None,
    groups: Annotated[bool, Option("--groups", help="Network: keep groups of people.")] = False,
    walk_ons: Annotated[
        bool, Option("--walk-ons", help="Network: keep those who are neither named nor recurring.")
    ] = False,
    model: Annotated[
        str | None, Option(metavar="NAME|DIR", help=f"{_MODELS} By default accurate, if the text is French.")
    ] = None,
    strategy: Annotated[
        str | None,
        Option(
            metavar="NAME|FILE.py:NAME", help="Cluster the scores of the model `paper` with this function."
        ),
    ] = None,
    encoder: Encoder = None,
    device: Device = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    ] = None,
) -> None:
    """Find each book's characters, and write its tables and reader."""
    from lcr.app import commands
    from lcr.app.jobs import Options, chosen_model
    from lcr.characters.network import NetworkOptions

    options = Options(
        chosen_model(model, strategy),
        encoder,
        device,
        cast,
        heading,
        gold_mentions,
        gold_chains,
        NetworkOptions(window, min_mentions, _chapter_range(chapters), groups, network.lower(), walk_ons),
        no_cast,
        checks_language=not model,
        strategy=strategy,
        separate_works=separate_works,
    )
    commands.resolve(books, out, options, join, scheduler)


@app.command()
def correct(
    result: ResultFolder,
    file: Annotated[
        Path | None, Argument(readable=False, help="The corrections that the reader saved, if any.")
    ] = None,
) -> None:
    """Build the tables and the reader again, with the corrections and the cast list. It needs no model."""
    from lcr.app import commands

    commands.correct(result, file)


@app.command()
def profile(
    result: ResultFolder,
    parser: Annotated[
        str | None,
        Option(metavar="NAME|DIR", help="A French spaCy pipeline. By default, one that is installed."),
    ] = None,
) -> None:
    """Find what each character does, undergoes, owns and is, for attributes.tsv and the reader."""
    from lcr.app import commands

    commands.profile(result, parser)


@app.command()
def export(
    result: ResultFolder,
    out: Annotated[
        Path | None, Option(metavar="DIR", readable=False, help="By default, the folder `export` in RESULT.")
    ] = None,
    top: Annotated[
        int, Option(min=1, max=100, help="Figures: this many characters, most mentioned first.")
    ] = 15,
    min_weight: Annotated[
        int | None,
        Option(min=1, help="Network: every tie of this weight or more, not each character's closest."),
    ] = None,
) -> None:
    """Write figures, TEI, the text with names for pronouns, and a paragraph of method."""
    from lcr.app import commands

    commands.export(result, out, top, min_weight)


@app.command()
def convert(
    source: Annotated[
        Path,
        Argument(metavar="IN", readable=False, help="Any file that `resolve` reads, or a result folder."),
    ],
    target: Annotated[
        Path,
        Argument(
            metavar="OUT", readable=False, help="A .txt, .sacr, .conllu, .conll, .ann or .entities file."
        ),
    ],
) -> None:
    """Convert between formats, by extension."""
    from lcr.app.convert import convert

    for loss in convert(source, target):
        print(f"note: {loss}", file=sys.stderr)


@app.command()
def score(
    gold: Annotated[Path, Argument(readable=False, help="An annotated file or a result folder.")],
    predicted: Annotated[Path, Argument(readable=False, help="Another, of the same text.")],
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Print the F1 of MUC, B-cubed, CEAF-e, LEA and CoNLL, from 0 to 100."""
    from lcr.app.convert import read_any
    from lcr.evaluation.compare import compare

    scores = compare(*(read_any(path, with_mentions=True).persons_only() for path in (gold, predicted)))
    print(json.dumps(scores) if as_json else "\n".join(f"{name:8} {f1:6.2f}" for name, f1 in scores.items()))


@app.command()
def train(
    corpus: Annotated[
        Path,
        Argument(
            readable=False,
            help="A folder of two or more annotated texts: CorefUD for `--model multilingual`.",
        ),
    ],
    out: Annotated[Path, Option(metavar="DIR", readable=False, help="The new model's folder.")],
    epochs: Annotated[int, Option(min=1, help="Passes over the texts.")] = 4,
    keep_worse: Annotated[
        bool, Option("--keep-worse", help="Keep the trained model even if its held-out score fell.")
    ] = False,
    model: Model = "accurate",
    encoder: Encoder = None,
    device: Device = None,
) -> None:
    """Adapt a model to your own annotated texts, and report held-out scores."""
    from lcr.app import training
    from lcr.app.jobs import Options
    from lcr.progress import progress_bar

    with progress_bar("Encoding") as advance:
        card = training.train(corpus, out, Options(model, encoder, device), epochs, advance, keep_worse)
    print(f"{card}\nUse it with --model {out}")


def _chapter_range(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"\s*(\d{1,6})\s*(?:[-–:]\s*(\d{1,6})\s*)?", text)):
        raise LcrError(f"--chapters is {text!r}, and must be a number or a range such as 3-7")
    return int(match[1]), int(match[2] or match[1])


def main() -> None:
    # By default the collector would walk through all of PyTorch's objects many times in a run,
    # and again for half a second as Python exits.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal's encoding lacks must not fail a finished run.
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="lcr")
    except LcrError as error:
        sys.exit(f"lcr: {error}")
