"""Run stages with one version of the code, in a folder of their own, and remember what each gave."""

import gc
import json
import multiprocessing
import os
import shutil
import sys
import time
import traceback
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from scripts.code_deps import code_cells
from scripts.stages import Hashes, Stage, digest, hashes

REAL, SAMPLE, SMOKE = "real", "sample", "smoke"

_CORPUS = "build/corpus.jsonl"
# These take longer to import than a small stage takes to run, so stages fork from a process that has them.
PRELOADED = [
    "pandas",
    "scipy.optimize",
    "scipy.stats",
    "torch._dynamo",
    "transformers.modeling_utils",
    "peft",
]


@dataclass(frozen=True, eq=False)
class Replay:
    """`setting` is a profile, or `real` for the real data and the committed results."""

    folder: Path
    setting: str
    stages: dict[str, Stage]

    def needs(self, name: str) -> list[str]:
        """The stages that must run first."""
        made = [other for other in self.stages.values() if self.stages[name].reads(other)]
        if self.setting == REAL:
            return [other.name for other in made if {*self._passed_on(other)} & {*self.stages[name].data}]
        return [other.name for other in made]

    def log(self, name: str) -> Path:
        return self.folder / "runs" / f"{name}.log"

    def result(self, name: str) -> Hashes | None:
        """The hashes of what the stage read and wrote, unless it failed or has not run on these inputs."""
        stage, note = self.stages[name], self.log(name).with_suffix(".json")
        inputs = hashes(self.folder, stage.data)
        if not note.exists() or json.loads(note.read_bytes()) != self._key(stage):
            return None
        return inputs | hashes(self.folder / "runs" / name, stage.outs)

    def run(self, name: str) -> None:
        stage, output = self.stages[name], self.folder / "runs" / name
        if not self.result(name):
            self._execute(stage, output)
        for out in self._passed_on(stage):
            _replace(output / out, self.folder / out)

    def _execute(self, stage: Stage, output: Path) -> None:
        note, start = self.log(stage.name).with_suffix(".json"), time.monotonic()
        note.unlink(missing_ok=True)
        shutil.rmtree(output, ignore_errors=True)
        arguments = stage.arguments | {"output": f"runs/{stage.name}"}
        process = multiprocessing.get_context("forkserver").Process(
            target=_run_notebook, args=(self.folder, stage.notebook, arguments, self.log(stage.name))
        )
        process.start()
        process.join()
        done = process.exitcode == 0 and all((output / out).exists() for out in stage.outs)
        if done:
            if self.setting == SAMPLE and _CORPUS in stage.outs:
                _keep_shortest_of_each_fold(output / _CORPUS)
            note.with_suffix(".part").write_text(json.dumps(self._key(stage)), encoding="utf-8")
            note.with_suffix(".part").replace(note)
        where = f"{self.folder.parent.name[:12]:12} {self.setting:6} {stage.name}"
        print(f"{time.monotonic() - start:5.0f} s  {where}{'' if done else ' failed'}", flush=True)

    def _key(self, stage: Stage) -> str:
        return digest([stage.cmd, stage.params, stage.outs, hashes(self.folder, stage.data)])

    def _passed_on(self, stage: Stage) -> list[str]:
        """On the real data a stage reads the committed results, as its entry in dvc.lock says."""
        return [out for out in stage.outs if self.setting != REAL or not out.startswith("results/")]


Job = tuple[Replay, str]


def run_all(jobs: list[Job]) -> None:
    """These stages and all that they need, one on each core."""
    graph: dict[Job, list[Job]] = {}
    waiting = list(jobs)
    for replay, name in waiting:
        if (replay, name) not in graph:
            graph[replay, name] = [(replay, needed) for needed in replay.needs(name)]
            waiting += graph[replay, name]
    # The order of a sum depends on the number of threads.
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    multiprocessing.set_forkserver_preload(PRELOADED)
    order, running = TopologicalSorter(graph), dict[Future[None], Job]()
    order.prepare()
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
    try:
        while order.is_active():
            running |= {pool.submit(Replay.run, *job): job for job in order.get_ready()}
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                order.done(running.pop(future))
    finally:
        pool.shutdown(cancel_futures=True)


def _run_notebook(folder: Path, notebook: str, arguments: dict[str, Any], log: Path) -> None:
    with log.open("wb") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    if "lcr" in sys.modules:
        sys.exit("lcr was imported from elsewhere before the stage began")
    # Collecting the preloaded objects would copy every page that holds one.
    gc.freeze()
    os.chdir(folder)
    sys.path.insert(0, str(folder))
    # Vectors from another version of the code would hide a change to the encoder.
    os.environ.update(LCR_CACHE=str(folder.parent / "vectors"), MPLBACKEND="agg")
    names: dict[str, Any] = {"__name__": "__main__"}
    try:
        for cell in code_cells(folder / notebook):
            tags = cell["metadata"].get("tags", [])
            if "fills-cache" not in tags:
                exec("".join(cell["source"]), names)
            if "parameters" in tags:
                names |= arguments
    except Exception:
        sys.exit(traceback.format_exc())


def _keep_shortest_of_each_fold(corpus: Path) -> None:
    lines = sorted(corpus.read_bytes().splitlines(keepends=True), key=len, reverse=True)
    corpus.write_bytes(b"".join({json.loads(line)["fold"]: line for line in lines}.values()))


def _replace(source: Path, target: Path) -> None:
    """A missing source leaves no target, so that nothing reads an older run's output."""
    shutil.rmtree(target) if target.is_dir() else target.unlink(missing_ok=True)
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.exists():
        (shutil.copytree if source.is_dir() else shutil.copy)(source, target)
