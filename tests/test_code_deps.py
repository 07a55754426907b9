import json

import pytest
from ruamel.yaml import YAML

from scripts.code_deps import Code, generated
from tests.support import ROOT, written

PACKAGE = {
    "__init__.py": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from lcr.api import resolve",
    "api.py": "def resolve(): ...",
    "plain/__init__.py": '"""Only a docstring."""',
    "plain/near.py": "def f():\n    from . import far",
    "plain/far.py": "x = 1",
    "coded/__init__.py": "x = 1",
    "coded/page.py": "from jinja2 import PackageLoader",
    "coded/templates/page.html": "",
}


@pytest.mark.parametrize(
    ("source", "params", "expected"),
    [
        ("import lcr.plain.far", {}, "plain/far.py"),
        ("from lcr.plain import near", {}, "plain/far.py plain/near.py"),
        ("from lcr.plain.far import x", {}, "plain/far.py"),
        ("from lcr import resolve", {}, "api.py"),
        ("import lcr", {}, "api.py"),
        ("import lcr.coded.page", {}, "coded/__init__.py coded/page.py coded/templates/page.html"),
        ("import json", {"mine": {"function": "lcr.plain.near:f"}}, "plain/far.py plain/near.py"),
    ],
)
def test_each_way_to_reach_code(tmp_path, source, params, expected):
    for name, text in PACKAGE.items():
        written(tmp_path / "lcr" / name, text)
    written(tmp_path / "n.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": [source]}]}))
    files = [f"lcr/{name}" for name in ["__init__.py", *expected.split()]]
    assert Code(tmp_path).of("n.ipynb", params) == ["n.ipynb", *files]


def test_dvc_yaml_lists_the_code_that_its_stages_import():
    assert (ROOT / "dvc.yaml").read_text(encoding="utf-8") == generated(ROOT), "run `make deps`"


@pytest.mark.parametrize("reader", ["epub", "tei", "plain", "sacr", "entities", "reading"])
def test_only_the_merge_depends_on_a_reader(reader):
    stages = YAML(typ="safe").load(ROOT / "dvc.yaml")["stages"]
    assert [name for name, stage in stages.items() if f"lcr/formats/{reader}.py" in stage["deps"]] == [
        "merge"
    ]
