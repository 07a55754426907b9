"""`dvc repro` for small stages, which take longer to start Jupyter and import PyTorch than to run.

DVC and papermill do their usual work, but each notebook's cells run in a fork that has the libraries loaded.
"""

import gc
import multiprocessing
import os
import shlex
import sys
from typing import Any
from unittest.mock import patch

from dvc.cli import main as dvc
from dvc.stage import Stage
from dvc.stage.exceptions import StageCmdFailedError

# These take longer to import than a small stage takes to run.
PRELOADED = """dvc.cli pandas papermill.cli peft scipy.optimize scipy.stats
    torch._dynamo transformers.modeling_utils""".split()


def _run_stage(_shell: list[str], command: str, env: dict[str, str], **_options: Any) -> None:
    process = multiprocessing.get_context("forkserver").Process(target=_papermill, args=(command, env))
    process.start()
    process.join()
    if process.exitcode:
        raise StageCmdFailedError(command, process.exitcode)


def _papermill(command: str, env: dict[str, str]) -> None:
    from papermill.cli import papermill
    from papermill.engines import Engine, papermill_engines

    class InProcess(Engine):  # type: ignore[misc]
        @classmethod
        def execute_managed_notebook(cls, nb_man: Any, kernel_name: str, **_options: Any) -> None:
            names = {"__name__": "__main__"}
            for cell in nb_man.nb.cells:
                if cell.cell_type == "code":
                    exec(cell.source, names)

    # Collecting the preloaded objects would copy every page that holds one.
    gc.freeze()
    os.environ.update(env, MPLBACKEND="agg")
    papermill_engines.register("in-process", InProcess)
    papermill([*shlex.split(command)[1:], "--engine", "in-process", "--no-progress-bar"])


if __name__ == "__main__":
    multiprocessing.set_forkserver_preload(PRELOADED)
    # DVC would parse and write all of dvc.lock after each stage, which takes longer than most of them.
    with patch("dvc.stage.run._run", _run_stage), patch.object(Stage, "dump", autospec=True) as dump:
        failed = dvc(["--wait-for-lock", "repro", *sys.argv[1:]])
    if ran := [call.args[0] for call in dump.call_args_list]:
        with ran[0].repo.lock:
            ran[0].dvcfile.dump_stages(ran, update_pipeline=False)
    sys.exit(failed)
