"""Write into dvc.yaml the code that each stage runs: `python -m scripts.code_deps`, or `make deps`."""

import ast
import json
import re
import textwrap
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

ROOT = Path(__file__).resolve().parents[1]
CODE = ("lcr", "notebooks")

_FUNCTION = re.compile(r"\b(lcr(?:\.\w+)*):\w+")
_READS_ITS_PACKAGE = re.compile(r"\b(PackageLoader|resources|__file__)\b")
# The shipped models are what the pipeline makes, and no stage reads them.
_MODELS = "lcr/models"
# A stage's `deps` key, and the lines under it.
_DEPS = re.compile(r"^    deps:.*\n(?:      .*\n)*", re.MULTILINE)


def is_code(path: str) -> bool:
    return path.partition("/")[0] in CODE


def code_cells(notebook: Path) -> list[dict[str, Any]]:
    return [cell for cell in json.loads(notebook.read_bytes())["cells"] if cell["cell_type"] == "code"]


def imported(root: Path, file: Path, typing_too: bool = False) -> set[Path]:
    """The files of ours that a module or a notebook imports directly."""
    return {found for name in _imports(root, file, typing_too) for found in _files(root, name)}


class Code:
    """What the notebooks of one tree run. Each module is parsed once."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._imported = cache(lambda module: imported(root, module))
        self._listed = cache(lambda module: ([module] if _holds_code(module) else []) + _data(root, module))

    def of(self, notebook: str, params: object = ()) -> list[str]:
        """The notebook, its imports at any remove, the functions that `params` name, and their data files."""
        waiting = {file for name in _FUNCTION.findall(str(params)) for file in _files(self.root, name)}
        waiting |= imported(self.root, self.root / notebook)
        seen: set[Path] = set()
        while waiting:
            seen |= waiting
            waiting = {file for module in waiting for file in self._imported(module)} - seen
        files = {file for module in seen for file in self._listed(module)}
        return [notebook, *sorted(file.relative_to(self.root).as_posix() for file in files)]


def generated(root: Path) -> str:
    """The text that dvc.yaml should have. Only the code in its `deps` can differ from what it has."""
    text = (root / "dvc.yaml").read_text(encoding="utf-8")
    params, code, blocks = YAML(typ="safe").load(root / "params.yaml"), Code(root), []
    for stage in YAML(typ="safe").load(text)["stages"].values():
        data = [json.dumps(path) if "$" in path else path for path in stage["deps"] if not is_code(path)]
        files = code.of(stage["cmd"].split()[1], [_value(params, key) for key in stage.get("params", [])])
        lines = [*(f"{path}," for path in data), "# Generated:"]
        lines += textwrap.wrap(", ".join(files) + "]", 104, break_long_words=False, break_on_hyphens=False)
        blocks.append("    deps: [\n" + "".join(f"      {line}\n" for line in lines))
    return "".join(map("".join, zip(_DEPS.split(text), [*blocks, ""], strict=True)))


def _tree(file: Path) -> ast.Module:
    if file.suffix == ".ipynb":
        return ast.parse("\n".join("".join(cell["source"]) for cell in code_cells(file)))
    return ast.parse(file.read_bytes())


def _nodes(node: ast.AST, typing_too: bool) -> Iterator[ast.AST]:
    yield node
    only_typing = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
    for child in (
        getattr(node, "orelse", []) if only_typing and not typing_too else ast.iter_child_nodes(node)
    ):
        yield from _nodes(child, typing_too)


def _imports(root: Path, file: Path, typing_too: bool = False) -> Iterator[str]:
    for node in _nodes(_tree(file), typing_too):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            package = file.relative_to(root).parts[: -node.level] if node.level else ()
            module = ".".join(filter(None, [*package, node.module]))
            names = [own if _file(root, own := f"{module}.{a.name}") else module for a in node.names]
        yield from names
        # A package that loads names on first use declares them under TYPE_CHECKING.
        for found in (_file(root, name) for name in names):
            if found and found.name == "__init__.py" and not typing_too:
                yield from _imports(root, found, typing_too=True)


def _file(root: Path, module: str) -> Path | None:
    path = root.joinpath(*module.split("."))
    return next((file for file in (path / "__init__.py", path.with_suffix(".py")) if file.is_file()), None)


def _files(root: Path, module: str) -> list[Path]:
    """A module, and the packages above it, which Python runs first."""
    parts = module.split(".")
    return [file for end in range(len(parts)) if (file := _file(root, ".".join(parts[: end + 1])))]


def _holds_code(module: Path) -> bool:
    tree = _tree(module)
    return len(tree.body) > (ast.get_docstring(tree) is not None)


def _data(root: Path, module: Path) -> list[Path]:
    """A module that can find its package's other files is taken to read them all."""
    if not _READS_ITS_PACKAGE.search(ast.unparse(_tree(module))):
        return []
    files = (file for file in module.parent.rglob("[!.]*") if not file.is_relative_to(root / _MODELS))
    return [file for file in files if file.is_file() and file.suffix not in (".py", ".pyc")]


def _value(params: Any, key: str) -> Any:
    """For a key with a variable in it, all that it could name."""
    for part in filter(None, key.partition("${")[0].split(".")):
        params = params[part]
    return params


if __name__ == "__main__":
    (ROOT / "dvc.yaml").write_bytes(generated(ROOT).encode())
