import os
import subprocess
import sys

import pytest

from tests.support import ROOT, STORY, table


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *arguments, "--quiet", "--no-deps"], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_outside_the_checkout_resolves_a_book(story, tmp_path, source):
    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
    elif not (ROOT / ".git").exists():
        pytest.skip("needs a git clone")
    site = tmp_path / "site"
    pip("install", next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}"), "--target", site)
    program = f"import lcr.app.cli; assert lcr.__file__.startswith({str(site)!r}); lcr.app.cli.main()"
    command = [sys.executable, "-c", program, "resolve", STORY, "--out", "out"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}, check=True)
    assert table(tmp_path / "out" / STORY.stem / "characters.tsv").name[0] == "Marguerite"
