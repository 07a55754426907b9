"""results/provenance.json: what last ran each stage, and what has been restamped since.

A notebook that DVC runs calls this with its stage's name, so it imports nothing slow.
"""

import json
import platform
import re
import subprocess
import sys
from itertools import zip_longest
from pathlib import Path
from typing import Any

RECORD = Path("results", "provenance.json")


def git(root: Path, *arguments: str) -> str:
    """Empty outside a repository, such as a profile's copy."""
    done = subprocess.run(["git", *arguments], cwd=root, capture_output=True, encoding="utf-8")
    return done.stdout.strip() if done.returncode == 0 else ""


def commit(root: Path, revision: str = "HEAD") -> dict[str, Any]:
    """With its date and subject, which still name it where the hash is not in a clone."""
    fields = git(root, "log", "-1", "--format=%H%n%as%n%s", revision).splitlines()
    return dict(zip_longest(("commit", "date", "subject"), fields))


def processor() -> str:
    """Its name, and the instructions that decide how sums are rounded."""
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text(encoding="utf-8") if cpuinfo.exists() else ""
    fields = dict(re.findall(r"^(.+?)\s*: (.*)$", lines, re.MULTILINE))
    parts = [fields.get("model name") or platform.processor() or platform.machine()]
    parts += [f"{name} {fields[name]}" for name in ("cpu family", "model") if name in fields]
    flags = fields.get("flags", "").split()
    return ", ".join(
        parts + [flag for flag in ("avx2", "avx512f", "avx512_bf16", "amx_bf16") if flag in flags]
    )


def read(root: Path) -> dict[str, Any]:
    return dict(json.loads((root / RECORD).read_bytes())) if (root / RECORD).exists() else {}


def write(root: Path, stages: dict[str, Any]) -> None:
    (root / RECORD).parent.mkdir(exist_ok=True)
    text = json.dumps(dict(sorted(stages.items())), ensure_ascii=False, indent=1)
    (root / RECORD).write_bytes(f"{text}\n".encode())


def record_run(root: Path, stage: str) -> None:
    """A run replaces the stage's restamps, which vouched for an older result."""
    edited = bool(git(root, "status", "--porcelain", "lcr", "notebooks", "annotations", "params.yaml"))
    ran = commit(root) | {"with_uncommitted_edits": edited, "processor": processor()}
    write(root, read(root) | {stage: {"ran": ran}})


if __name__ == "__main__":
    record_run(Path.cwd(), sys.argv[1])
