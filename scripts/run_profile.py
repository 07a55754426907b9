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

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = ("annotations", "lcr", "notebooks", "profiles", "scripts")
REPLACED_WHOLE = ("strategies", "ablations")


def overridden(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """A key that params.yaml lacks is a typing mistake. `strategies` and `ablations` are replaced whole."""
    merged = dict(base)
    for key, value in changes.items():
        if key not in base:
            sys.exit(f"params.yaml has no {key}")
        nested = isinstance(value, dict) and key not in REPLACED_WHOLE
        merged[key] = overridden(base[key], value) if nested else value
    return merged


def environment(copy: Path) -> dict[str, str]:
    """This environment's papermill, and the copy's `lcr` whatever is installed."""
    first = {"PATH": Path(sys.executable).parent, "PYTHONPATH": copy.resolve()}
    paths = {name: filter(None, [str(path), os.environ.get(name)]) for name, path in first.items()}
    return os.environ | {name: os.pathsep.join(folders) for name, folders in paths.items()}


def prepare(root: Path, profile: str, copy: Path) -> None:
    yaml = YAML(typ="safe")
    params = overridden(yaml.load(root / "params.yaml"), yaml.load(root / "profiles" / f"{profile}.yaml"))
    for name in FOLDERS:
        shutil.rmtree(copy / name, ignore_errors=True)
        shutil.copytree(root / name, copy / name)
    for name in ("dvc.yaml", ".dvcignore"):
        shutil.copy(root / name, copy)
    for name in ("runs", "data/french", ".dvc"):
        (copy / name).mkdir(parents=True, exist_ok=True)
    if params["corpus"]["long_litbank_fr"]:
        subprocess.run([sys.executable, "-m", "lcr.corpus.download"], cwd=root, check=True)
        shutil.copytree(root / "data", copy / "data", dirs_exist_ok=True)
    config = "[core]\nno_scm = true\nanalytics = false\ncheck_update = false\n"
    (copy / ".dvc" / "config").write_text(config, encoding="utf-8")
    yaml.dump(params, copy / "params.yaml")


def main() -> None:
    parser = argparse.ArgumentParser(description="Run the whole pipeline under a profile.")
    profiles = {path.stem for path in (ROOT / "profiles").glob("*.yaml")}
    parser.add_argument("profile", choices=sorted(profiles))
    parser.add_argument("folder", nargs="?", type=Path, help="runs/PROFILE by default")
    arguments = parser.parse_args()
    copy = arguments.folder or ROOT / "runs" / arguments.profile
    if any(copy.glob("*")) and (not (copy / ".dvc").is_dir() or (copy / ".git").exists()):
        sys.exit(f"{copy}: holds files that are not from an earlier run of a profile")
    prepare(ROOT, arguments.profile, copy)
    forks = arguments.profile == "smoke" and hasattr(os, "fork")
    command = [sys.executable, "-m", *(["scripts.warm_repro"] if forks else ["dvc", "repro"])]
    sys.exit(subprocess.run(command, cwd=copy, env=environment(copy)).returncode)


if __name__ == "__main__":
    main()
