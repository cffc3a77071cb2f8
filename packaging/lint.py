#!/usr/bin/env python3
"""Runs clang-format on all code, and clang-tidy on each C++ file whose text, headers or flags it has not yet passed.

Usage: lint.py BUILD_FOLDER, after a build with Ninja.
"""
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = ["app", "engine", "library", "tests", "ui"]
# Compiler warnings are the build's job; under -Werror, Clang would also fail on those in GCC's own headers.
TIDY = ["clang-tidy-19", "--quiet", "--extra-arg=-Wno-error"]
# Outside the checkout, so that a fresh clone does not start over.
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "goshawk-lint"


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def sources(*extensions: str) -> list[Path]:
    return sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*") if path.suffix in extensions)


def own_headers(build: Path) -> dict[Path, list[Path]]:
    """For each compiled file, itself and the project's headers that it reads."""
    read: dict[Path, list[Path]] = {}
    for block in output_of("ninja", "-C", build, "-t", "deps").split("\n\n"):
        paths = [Path(os.path.normpath(build / line.strip())) for line in block.splitlines()[1:]]
        own = [path for path in paths if path.is_relative_to(ROOT) and not path.is_relative_to(build)]
        if own:
            read[own[0]] = own
    return read


@cache
def digest_of(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def main(build: Path) -> int:
    formatted = subprocess.run(["clang-format-19", "--dry-run", "--Werror", *sources(".h", ".cpp", ".cu", ".cuh")])
    commands = {Path(entry["file"]): entry["command"] for entry in json.loads((build / "compile_commands.json").read_text())}
    headers = own_headers(build)
    version = output_of("clang-tidy-19", "--version").splitlines()[0]
    PASSED.mkdir(parents=True, exist_ok=True)

    def passes(source: Path) -> bool:
        key = hashlib.sha256((version + commands[source].replace(str(ROOT), "").replace(" -Werror", "")).encode())
        for path in [ROOT / ".clang-tidy", *headers[source]]:
            key.update(digest_of(path))
        mark = PASSED / key.hexdigest()
        if not mark.exists():
            result = subprocess.run([*TIDY, "-p", build, source], capture_output=True, text=True)
            print(f"clang-tidy {source.relative_to(ROOT)}", flush=True)
            if result.returncode:
                print(result.stdout + result.stderr, flush=True)
                return False
            mark.touch()
        return True

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(passes, sources(".cpp")))
    return 0 if all(results) and formatted.returncode == 0 else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
