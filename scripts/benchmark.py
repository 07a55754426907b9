"""Time `lcr resolve` on a book against the paper's recipe, in each arithmetic of this CPU. Unix only."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import pandas as pd

import lcr
from lcr.app.jobs import Options, read_book
from lcr.evaluation.compare import compare
from lcr.language.tokens import tokenize

ROOT = Path(__file__).resolve().parents[1]
LAST_RESULT = ROOT / "runs" / "benchmark_result"
# The instructions that each arithmetic can use, fastest first.
INSTRUCTIONS = {
    "bfloat16": ("avx512_bf16", "amx_bf16"),
    "int8": ("avx2", "avx512_vnni", "avx_vnni"),
    "float32": (),
}
RESOLVE = "import torch, lcr.app.cli; torch.cpu.get_capabilities = lambda: {features}; lcr.app.cli.main()"


def resolve(books: list[str], model: str, features: dict[str, bool]) -> tuple[lcr.Result, float, float]:
    """In a new process that sees only these CPU features: the result, seconds and peak gigabytes."""
    with tempfile.TemporaryDirectory() as scratch:
        options = ["--join", "--out", f"{scratch}/out", "--model", model, "--device", "cpu"]
        command = [sys.executable, "-c", RESOLVE.format(features=features), "resolve", *books, *options]
        start = time.perf_counter()
        process = subprocess.Popen(
            command, env=os.environ | {"LCR_CACHE": f"{scratch}/cache"}, stdout=subprocess.DEVNULL
        )
        _, failed, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if failed:
            sys.exit("lcr resolve failed")
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
        shutil.rmtree(LAST_RESULT, ignore_errors=True)
        shutil.copytree(next(Path(scratch, "out").glob("*/run.json")).parent, LAST_RESULT)
        return lcr.load(LAST_RESULT), seconds, peak


def measured(books: list[str], models: list[str], most: int) -> list[tuple[dict[str, Any], lcr.Result]]:
    # In another process, since a child starts with its parent's peak memory.
    probe = "import json, torch; print(json.dumps(dict(torch.cpu.get_capabilities())))"
    present = json.loads(subprocess.check_output([sys.executable, "-c", probe]))
    usable = [name for name, flags in INSTRUCTIONS.items() if not flags or any(map(present.get, flags))]
    runs = []
    for model in models:
        first = None
        for arithmetic in usable[:most]:
            features = {flag: present.get(flag, False) for flag in INSTRUCTIONS[arithmetic]}
            result, seconds, peak = resolve(books, model, features)
            first, encoding = first or result, result.run["seconds"]["encoding"]
            row = {"system": model, "arithmetic": arithmetic, "seconds": seconds, "encoder_seconds": encoding}
            row |= {"not_encoder_%": 100 * (1 - encoding / seconds), "peak_gb": peak}
            row |= {"ms_a_word": 1000 * seconds / len(result.text.split())}
            runs.append((row | {"agreement": compare(first, result)["conll"]}, result))
            print(f"{model}, {arithmetic}: {seconds:.0f} s. By step: {result.run['seconds']}", flush=True)
    return runs


def openings(books: list[str], models: list[str], lengths: list[int]) -> pd.DataFrame:
    """The book's first tokens as a text of their own, for each length."""
    text, rows = read_book(list(map(Path, books)), Options()).text, []
    ends = tokenize(text, Options().language).ends
    with tempfile.TemporaryDirectory() as scratch:
        opening = Path(scratch, "opening.txt")
        for length in lengths:
            opening.write_text(text[: ends[:length][-1]], encoding="utf-8")
            rows += [{"tokens": len(ends[:length])} | row for row, _ in measured([str(opening)], models, 1)]
    return pd.DataFrame(rows)


def whole(books: list[str], models: list[str], quick: bool) -> pd.DataFrame:
    runs = measured(books, models, 1 if quick else len(INSTRUCTIONS))
    table = pd.DataFrame(row for row, _ in runs)
    if not quick:
        from baseline import baseline_seconds, encoder_operations, peak_operations

        rates = [encoder_operations(result) / row["encoder_seconds"] for row, result in runs]
        peaks = table.arithmetic.map({name: peak_operations(name) for name in set(table.arithmetic)})
        table["encoder_%_of_peak"] = 100 * pd.Series(rates) / peaks
        for name, seconds in baseline_seconds(runs[0][1]).items():
            print(f"Baseline, {name}: {seconds:.0f} s")
            table[f"times_{name}"] = seconds / table.seconds
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="+", help="a book, or its volumes")
    parser.add_argument("--models", nargs="+", default=["accurate", "fast"])
    parser.add_argument("--quick", action="store_true", help="only the fastest arithmetic, and no baseline")
    parser.add_argument("--tokens", nargs="+", type=int, help="as --quick, on openings of these lengths")
    arguments = parser.parse_args()
    if arguments.tokens:
        table = openings(arguments.books, arguments.models, arguments.tokens)
    else:
        table = whole(arguments.books, arguments.models, arguments.quick)
    table.round(2).to_csv(ROOT / "runs" / "benchmark.csv", index=False)
    print(table.round(2).to_string(index=False))


if __name__ == "__main__":
    main()
