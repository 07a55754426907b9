"""The stages as DVC expands them, and files' hashes as dvc.lock has them."""

import hashlib
import json
import shlex
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

from dvc.dependency import ParamsDependency
from dvc.repo import Repo
from ruamel.yaml import YAML

from scripts.code_deps import is_code

Hashes = dict[str, str | None]


@dataclass(frozen=True)
class Stage:
    name: str
    cmd: str
    code: list[str]
    data: list[str]
    outs: list[str]
    params: dict[str, Any]

    @property
    def family(self) -> str:
        return self.name.partition("@")[0]

    @property
    def notebook(self) -> str:
        return shlex.split(self.cmd)[1]

    @property
    def arguments(self) -> dict[str, Any]:
        """What papermill gives the notebook: `-r` is text, and `-p` a typed value."""
        words = shlex.split(self.cmd)[3:]
        triples = zip(words[::3], words[1::3], words[2::3], strict=True)
        return {
            name: value if flag == "-r" else YAML(typ="safe").load(value) for flag, name, value in triples
        }

    def in_tree(self, root: Path) -> "Stage":
        """Another version of the code may keep its notebook in another folder."""
        found = next(
            (root / "notebooks").glob(f"*/{PurePosixPath(self.notebook).name}"), root / self.notebook
        )
        return replace(self, cmd=self.cmd.replace(self.notebook, found.relative_to(root).as_posix()))

    def reads(self, other: "Stage") -> bool:
        return any(
            PurePosixPath(out).is_relative_to(path) or PurePosixPath(path).is_relative_to(out)
            for out in other.outs
            for path in self.data
        )


def load_stages(root: Path) -> dict[str, Stage]:
    stages = {}
    with Repo(str(root)) as repo:
        for stage in repo.index.stages:
            if stage.cmd:
                paths = sorted(dep.def_path for dep in stage.deps if not isinstance(dep, ParamsDependency))
                stages[stage.name] = Stage(
                    stage.name,
                    stage.cmd,
                    code=[path for path in paths if is_code(path)],
                    data=[path for path in paths if not is_code(path)],
                    outs=sorted(out.def_path for out in stage.outs),
                    params={key: value for dep in stage.params for key, value in dep.read_params().items()},
                )
    return stages


def digest(value: object) -> str:
    return hashlib.md5(json.dumps(value, sort_keys=True).encode()).hexdigest()


def md5(path: Path) -> str | None:
    """None for what is missing."""
    if not path.is_dir():
        return hashlib.md5(path.read_bytes()).hexdigest() if path.exists() else None
    names = sorted(file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file())
    kept = [name for name in names if not {"__pycache__", ".ipynb_checkpoints"} & set(name.split("/"))]
    return digest([{"md5": md5(path / name), "relpath": name} for name in kept]) + ".dir"


def hashes(root: Path, paths: list[str]) -> Hashes:
    return {path: md5(root / path) for path in paths}
