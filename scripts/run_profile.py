"""Run the whole pipeline under a profile, in a copy of the repository.

python scripts/run_profile.py smoke [FOLDER]
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from lcr.corpus.download import fetch

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = ("annotations", "lcr", "notebooks", "profiles")


def overridden(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """A key that params.yaml lacks is a typing mistake. `strategies` and `ablations` are replaced whole."""
    merged = dict(base)
    for key, value in changes.items():
        if key not in base:
            sys.exit(f"params.yaml has no {key}")
        nested = isinstance(value, dict) and key not in ("strategies", "ablations")
        merged[key] = overridden(base[key], value) if nested else value
    return merged


def prepare(profile: Path, copy: Path) -> None:
    yaml = YAML(typ="safe")
    params = overridden(yaml.load(ROOT / "params.yaml"), yaml.load(profile))
    for name in FOLDERS:
        shutil.copytree(ROOT / name, copy / name, dirs_exist_ok=True)
    for name in ("dvc.yaml", ".dvcignore"):
        shutil.copy(ROOT / name, copy)
    for name in ("runs", "data", ".dvc"):
        (copy / name).mkdir(exist_ok=True)
    if params["corpus"]["long_litbank_fr"]:
        fetch(copy)
    config = "[core]\nno_scm = true\nanalytics = false\ncheck_update = false\n"
    (copy / ".dvc" / "config").write_text(config, encoding="utf-8")
    yaml.dump(params, copy / "params.yaml")


def main() -> None:
    parser = argparse.ArgumentParser(description="Run the whole pipeline under a profile.")
    parser.add_argument("profile", choices=[path.stem for path in (ROOT / "profiles").glob("*.yaml")])
    parser.add_argument("folder", nargs="?", type=Path, help="runs/PROFILE by default")
    arguments = parser.parse_args()
    copy = arguments.folder or ROOT / "runs" / arguments.profile
    prepare(ROOT / "profiles" / f"{arguments.profile}.yaml", copy)
    # The stages call papermill, which must be this environment's.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    repro = subprocess.run([sys.executable, "-m", "dvc", "repro"], cwd=copy, env=os.environ | {"PATH": path})
    sys.exit(repro.returncode)


if __name__ == "__main__":
    main()
