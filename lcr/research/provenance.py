"""results/provenance.json: the commit and processor that last ran each stage."""

import json
import platform
import re
import subprocess
from itertools import zip_longest
from pathlib import Path
from typing import Any

RECORD = Path("results", "provenance.json")


def git(root: Path, *arguments: str) -> str:
    """Empty outside a repository, such as a profile's copy."""
    done = subprocess.run(["git", *arguments], cwd=root, capture_output=True, encoding="utf-8")
    return done.stdout.strip() if done.returncode == 0 else ""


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


def recorded(root: Path) -> dict[str, Any]:
    return dict(json.loads((root / RECORD).read_bytes())) if (root / RECORD).exists() else {}


def record_run(root: Path, stage: str) -> None:
    """A commit goes with its date and subject, which still name it where a clone lacks the hash."""
    commit = zip_longest(
        ("commit", "date", "subject"), git(root, "log", "-1", "--format=%H%n%as%n%s").splitlines()
    )
    edited = bool(git(root, "status", "--porcelain", "lcr", "notebooks", "annotations", "params.yaml"))
    ran = dict(commit) | {"with_uncommitted_edits": edited, "processor": processor()}
    stages = dict(sorted((recorded(root) | {stage: {"ran": ran}}).items()))
    (root / RECORD).parent.mkdir(exist_ok=True)
    (root / RECORD).write_bytes(f"{json.dumps(stages, ensure_ascii=False, indent=1)}\n".encode())
