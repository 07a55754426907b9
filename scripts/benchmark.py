"""Time `lcr resolve` from text to finished folder, with an empty cache. The arguments go to it. Unix only."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        out, environment = Path(scratch, "out"), os.environ | {"LCR_CACHE": str(Path(scratch, "cache"))}
        for cache in ("empty", "full"):
            start = time.perf_counter()
            command = [sys.executable, "-m", "lcr", "resolve", *sys.argv[1:], "--out", str(out)]
            subprocess.run(command, env=environment, check=True)
            seconds = time.perf_counter() - start
            steps = json.loads(next(out.glob("*/run.json")).read_bytes())["seconds"]
            print(f"Cache {cache}: {seconds:.0f} s. By step: {steps}")
    unit = 1 if sys.platform == "darwin" else 1024
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
