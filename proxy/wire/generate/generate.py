#!/usr/bin/env python3
"""Usage: generate.py [--check]

Writes the game data that Vestibule compiles in. With --check, only reports stale files.
The versions' tables are made by `vestibule versions add`, so build that first.
"""

import gzip
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import catalog
from crate_tables import Tables
from fetch import RELEASES, fetch

ROOT = Path(__file__).resolve().parents[3]
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
GENERATED = Path(os.environ.get("VESTIBULE_VANILLA_DATA", TARGET / "vanilla-data"))
BINARY = Path(os.environ.get("VESTIBULE_BIN", TARGET / "debug/vestibule"))


def outputs() -> dict[str, bytes]:
    fetch(GENERATED)
    newest = RELEASES[-1]
    sources = catalog.sources(Tables(newest.crate), GENERATED / newest.name)
    files = {f"model/src/catalog/generated/{name}.rs": it.encode() for name, it in sources.items()}
    with tempfile.TemporaryDirectory() as folder:
        for release in RELEASES:
            add = [BINARY, "versions", "add", "--generated", GENERATED / release.name]
            subprocess.run(add, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        for table in Path(folder).rglob("*.json.gz"):
            files[f"wire/src/protocol/generated/{table.name}"] = table.read_bytes()
    return files


def is_current(path: Path, wanted: bytes) -> bool:
    """Two versions of zlib may compress one table differently."""
    contents = gzip.decompress if path.suffix == ".gz" else bytes
    return path.exists() and contents(path.read_bytes()) == contents(wanted)


def main(is_check: bool) -> None:
    stale = {
        name: it for name, it in outputs().items() if not is_current(ROOT / "proxy" / name, it)
    }
    if is_check and stale:
        raise SystemExit(f"run proxy/wire/generate/generate.py, for these are stale: {list(stale)}")
    for name, contents in stale.items():
        (ROOT / "proxy" / name).write_bytes(contents)
        print(f"wrote proxy/{name}")


if __name__ == "__main__":
    main("--check" in sys.argv)
