"""After a refactor, record the new code in dvc.lock, for each stage that is shown to give the same bytes."""

import argparse
import io
import re
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from dvc.utils.serialize import load_yaml, modify_yaml, parse_yaml
from filelock import FileLock
from platformdirs import user_cache_path

from scripts import provenance
from scripts.build_book import chapters
from scripts.code_deps import CODE, ROOT, generated, is_code
from scripts.replay import REAL, SAMPLE, SMOKE, Job, Replay, run_all
from scripts.run_profile import REPLACED_WHOLE, prepare
from scripts.stages import Hashes, Stage, digest, hashes, load_stages, md5

# With the chapters, the stages that are cheap and read no weights from build/.
RERUN_WHOLE = ("merge", "parse", "predict", "prepare_treebanks")
# The cache is kept apart for each version of these.
_LIBRARIES = """fr_core_news_md matplotlib networkx numpy pandas peft pytorch-crf safetensors scipy
    spacy tokenizers torch transformers udapi""".split()


# Moving a notebook is a change of code, not of command.
_NOTEBOOKS_FOLDER = re.compile(r"notebooks/\w+/")


class Refused(Exception):
    """Says why a stage must be run again."""


@dataclass
class Replays:
    """A folder in the cache for each version of the code and each setting."""

    root: Path
    cache: Path
    _opened: dict[tuple[str, str], Replay] = field(default_factory=dict)

    def working_code(self) -> str:
        """A copy is checked and stamped, so that an edit made meanwhile is neither."""
        copy = self.cache / "copying"
        shutil.rmtree(copy, ignore_errors=True)
        for name in CODE:
            shutil.copytree(self.root / name, copy / name)
        version = f"new-{digest(hashes(copy, list(CODE)))}"
        for older in {*self.cache.glob("new-*")} - {self.cache / version}:
            shutil.rmtree(older)
        self._keep(copy, version)
        return version

    def code(self, version: str) -> Path:
        """`version` is a commit, or what `working_code` returned."""
        if not (self.cache / version / "code").exists():
            shutil.rmtree(copy := self.cache / "copying", ignore_errors=True)
            archive = subprocess.check_output(["git", "archive", version, *CODE], cwd=self.root)
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(copy, filter="data")
            self._keep(copy, version)
        return self.cache / version / "code"

    def of(self, version: str, setting: str) -> Replay:
        """Every version gets today's data, parameters and commands, and a commit any keys removed since."""
        if (version, setting) not in self._opened:
            folder = self.cache / version / setting
            prepare(self.root, None if setting == REAL else setting, folder, self.code(version))
            if stamped := provenance.git(self.root, "show", f"{version}:params.yaml"):
                with modify_yaml(folder / "params.yaml") as params:
                    _restore(params, load_yaml(self.root / "params.yaml"), parse_yaml(stamped, version))
            # Each stage puts its outputs back, so those of a stage that is gone do not linger.
            for name in ("build", "results"):
                shutil.rmtree(folder / name, ignore_errors=True)
            if setting == REAL:
                shutil.copytree(self.root / "results", folder / "results")
            stages = {name: stage.in_tree(folder) for name, stage in load_stages(folder).items()}
            self._opened[version, setting] = Replay(folder, setting, stages)
        return self._opened[version, setting]

    def _keep(self, copy: Path, version: str) -> None:
        (self.cache / version).mkdir(exist_ok=True)
        shutil.rmtree(self.cache / version / "code", ignore_errors=True)
        copy.rename(self.cache / version / "code")


def locked(entry: dict[str, Any], kind: str, code: bool = False) -> Hashes:
    return {file["path"]: file["md5"] for file in entry[kind] if is_code(file["path"]) == code}


def locked_params(entry: dict[str, Any]) -> dict[str, Any]:
    return dict(entry.get("params", {}).get("params.yaml", {}))


def is_part_of(today: dict[str, Any], stamped: dict[str, Any]) -> bool:
    """The same parameters, but for keys taken out of one. The stamped code gets those back."""
    return today.keys() == stamped.keys() and all(_within(key, today[key], stamped[key]) for key in today)


def _within(name: str, part: Any, whole: Any) -> bool:
    """Code runs through every entry of some maps, and a profile that replaces them would not miss one."""
    if isinstance(part, dict) and isinstance(whole, dict) and name.rpartition(".")[2] not in REPLACED_WHOLE:
        return all(key in whole and _within(key, value, whole[key]) for key, value in part.items())
    return bool(part == whole)


def _restore(params: Any, today: Any, stamped: Any) -> None:
    for key, value in stamped.items():
        if key not in today:
            params[key] = value
        elif all(isinstance(own, dict) for own in (value, today[key], params.get(key))):
            _restore(params[key], today[key], value)


def check_only_code_changed(root: Path, stage: Stage, lock: dict[str, Any]) -> None:
    if stage.name not in lock:
        raise Refused("it has never run")
    entry = lock[stage.name]
    if _NOTEBOOKS_FOLDER.sub("", stage.cmd) != _NOTEBOOKS_FOLDER.sub("", entry["cmd"]):
        raise Refused("its command changed")
    if not is_part_of(stage.params, locked_params(entry)):
        raise Refused("its parameters changed")
    recorded = locked(entry, "deps") | locked(entry, "outs")
    if changed := {*stage.data, *stage.outs} ^ {*recorded}:
        raise Refused(f"{min(changed)} was added to it or taken from it")
    made = {path: made for other in lock.values() for path, made in locked(other, "outs").items()}
    for path, expected in recorded.items():
        # Most of build/ is absent from a clone. There, the lock says what its maker last wrote.
        absent = made.get(path, expected) if path.startswith("build/") else None
        if (md5(root / path) or absent) != expected:
            raise Refused(f"{path} is not what dvc.lock records")


def stamped_commit(replays: Replays, entry: dict[str, Any]) -> str:
    """The last commit to dvc.lock whose code has the hashes that the stage records."""
    code = locked(entry, "deps", code=True)
    for commit in provenance.git(replays.root, "log", "--format=%H", "--", "dvc.lock").split():
        if hashes(replays.code(commit), list(code)) == code:
            return commit
    raise Refused("no commit in this clone has the code that dvc.lock records")


def witnesses(stage: Stage, replays: Replays, version: str, profiles: Sequence[str]) -> list[Job]:
    """The runs whose outputs must not change."""
    if stage.family in RERUN_WHOLE or stage.notebook in chapters(replays.root):
        return [(replays.of(version, REAL), stage.name)]
    jobs = []
    for replay in (replays.of(version, profile) for profile in profiles):
        # The smoke profile has fewer systems, folds and seeds, so its nearest stages stand in for the rest.
        kin = [own for own in replay.stages.values() if own.family == stage.family]
        kin = [own for own in kin if own.name == stage.name] or kin
        if replay.setting == SAMPLE and stage.family == "export":
            continue  # It reads a chapter's table, which needs the whole novels.
        if stage.notebook.endswith("/encode.ipynb"):
            # Its vectors are in no output. They show in the first model that learns from them.
            kin += [next(other for other in replay.stages.values() if other.reads(own)) for own in kin]
        jobs += [(replay, own.name) for own in kin]
    if not jobs:
        raise Refused("no check covers it")
    return jobs


def gives_committed(job: Job, entry: dict[str, Any]) -> bool:
    replay, name = job
    return replay.setting == REAL and replay.result(name) == locked(entry, "deps") | locked(entry, "outs")


def check_same(new: Replay, stamped: Replay, name: str) -> None:
    ours, theirs = new.result(name), stamped.result(name)
    if ours is None or theirs is None:
        raise Refused(f"{name} failed: see {(stamped if ours else new).log(name)}")
    if differing := [path for path in ours if ours[path] != theirs[path]]:
        raise Refused(f"{differing[0]} differs from what the stamped code gives ({new.setting} data)")


def stamp(root: Path, code: Path, checked: list[tuple[Stage, dict[str, Any]]]) -> None:
    """Only the places and hashes of code change, and removed parameters go, written as DVC writes them."""
    record = provenance.read(root)
    with modify_yaml(root / "dvc.lock") as lock:
        for stage, how in checked:
            entry = lock["stages"][stage.name]
            deps = [file for file in entry["deps"] if not is_code(file["path"])]
            for path in stage.code:
                size = (code / path).stat().st_size
                deps.append({"path": path, "hash": "md5", "md5": md5(code / path), "size": size})
            entry["cmd"], entry["deps"] = stage.cmd, sorted(deps, key=lambda file: file["path"])
            if stage.params != locked_params(entry):
                entry["params"]["params.yaml"] = stage.params
            record.setdefault(stage.name, {})["restamped"] = how
    provenance.write(root, record)


def restamp(
    root: Path, cache: Path, names: Sequence[str] = (), profiles: Sequence[str] = (SMOKE, SAMPLE)
) -> dict[str, str]:
    """Restamps the stale stages that pass, of those named or else of all. Returns the others, with why."""
    if generated(root) != (root / "dvc.yaml").read_text(encoding="utf-8"):
        sys.exit("dvc.yaml does not list the code that its stages import: run `make deps`")
    stages, lock = list(load_stages(root).values()), load_yaml(root / "dvc.lock")["stages"]
    if unknown := set(names) - {name for stage in stages for name in (stage.name, stage.family)}:
        sys.exit(f"dvc.yaml has no stage {min(unknown)}")
    replays, refused, plans = Replays(root, cache), {}, []
    version = replays.working_code()
    for stage in stages:
        try:
            if not names or {stage.name, stage.family} & set(names):
                check_only_code_changed(root, stage, lock)
                code, entry = hashes(replays.code(version), stage.code), lock[stage.name]
                if code != locked(entry, "deps", code=True) or stage.params != locked_params(entry):
                    commit = stamped_commit(replays, lock[stage.name])
                    plans.append((stage, commit, witnesses(stage, replays, version, profiles)))
        except Refused as reason:
            refused[stage.name] = str(reason)

    run_all([job for _, _, jobs in plans for job in jobs])
    references = {
        (stage.name, job): replays.of(commit, job[0].setting)
        for stage, commit, jobs in plans
        for job in jobs
        if not gives_committed(job, lock[stage.name])
    }
    run_all([(stamped, name) for (_, (_, name)), stamped in references.items()])

    checked = []
    for stage, commit, jobs in plans:
        try:
            same_as = {}
            for new, name in jobs:
                if stamped := references.get((stage.name, (new, name))):
                    check_same(new, stamped, name)
                same_as[f"{new.setting} data"] = (
                    "the stamped code's output" if stamped else "the committed output"
                )
            how = {"against": provenance.commit(root, commit), "processor": provenance.processor()}
            checked.append((stage, how | {"same_as": same_as}))
        except Refused as reason:
            refused[stage.name] = str(reason)
    if checked:
        stamp(root, replays.code(version), checked)
    print(f"{len(checked)} restamped, {len(refused)} refused")
    return refused


def machine() -> str:
    versions = {own.name.lower().replace("-", "_"): own.version for own in distributions()}
    libraries = [versions.get(name.replace("-", "_")) for name in _LIBRARIES]
    return digest([provenance.processor(), sys.version, libraries])[:12]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="*", help="such as train_ranker or encode@lcr; all by default")
    names = parser.parse_args().stages
    cache = user_cache_path("lcr-restamp", appauthor=False) / machine()
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "lock"):
        refused = restamp(ROOT, cache, names)
    if refused:
        sys.exit("\n".join(f"{name}: {reason}" for name, reason in refused.items()))


if __name__ == "__main__":
    main()
