"""Merges the rustdoc JSON of a workspace's crates into that of the crate which re-exports them all.

cargo-semver-checks sees one crate at a time, so it takes an item that has moved to another crate for
removed, even where its old path still leads to it. In the merged file it can follow every re-export.

Usage: merge_rustdoc.py FOLDER FACADE > merged.json
"""

import json
import sys
from pathlib import Path

# The fields that hold an item's number, or a list of them.
ID_FIELDS = {"id", "items", "impls", "implementations", "variants", "fields", "tuple"}
# Each crate numbers its items, and the crates that it uses, from 0. This keeps them apart.
STRIDE = 1_000_000


def renumbered(value, new_id, holds_ids=False):
    if isinstance(value, dict):
        return {key: renumbered(part, new_id, key in ID_FIELDS) for key, part in value.items()}
    if isinstance(value, list):
        return [renumbered(part, new_id, holds_ids) for part in value]
    return new_id(value) if holds_ids and type(value) is int else value


def without_blanket_impls(crate):
    """Rustdoc repeats every `impl<T> Trait for T` under each type, which is most of the file."""
    index = crate["index"]
    blanket = {item["id"] for item in index.values() if item["inner"].get("impl", {}).get("blanket_impl")}
    for number in blanket:
        del index[str(number)]
    for item in index.values():
        for inner in item["inner"].values():
            for field in ("impls", "implementations"):
                if isinstance(inner, dict) and field in inner:
                    inner[field] = [number for number in inner[field] if number not in blanket]
    return crate


def identity(summary):
    return summary["kind"], *summary["path"]


def merge(crates, facade):
    offsets = {name: index * STRIDE for index, name in enumerate(crates)}
    homes = {
        identity(summary): offsets[name] + int(number)
        for name, crate in crates.items()
        for number, summary in crate["paths"].items()
        if summary["crate_id"] == 0
    }
    merged = dict(crates[facade], index={}, paths={}, external_crates={})
    merged["root"] += offsets[facade]

    for name, crate in crates.items():
        offset = offsets[name]
        elsewhere = {
            int(number): homes[identity(summary)]
            for number, summary in crate["paths"].items()
            if summary["crate_id"] != 0 and identity(summary) in homes
        }
        for number, other in crate["external_crates"].items():
            merged["external_crates"][offset + int(number)] = other
        for table in ("index", "paths"):
            for number, entry in crate[table].items():
                if int(number) in elsewhere:
                    continue
                entry = renumbered(entry, lambda old: elsewhere.get(old, offset + old))
                if entry["crate_id"] != 0:
                    entry["crate_id"] += offset
                if table == "index":
                    entry["links"] = {}
                merged[table][offset + int(number)] = entry
        merged["index"][offset + crate["root"]]["inner"]["module"]["is_crate"] = name == facade

    # A re-export that led nowhere would hide all that is behind it from the check.
    for item in merged["index"].values():
        use = item["inner"].get("use")
        if use and use["id"] not in merged["index"] and merged["paths"][use["id"]]["path"][0] in crates:
            sys.exit(f"error: cannot follow the re-export of {use['source']}")
    return merged


if __name__ == "__main__":
    folder, facade = sys.argv[1:]
    files = sorted(Path(folder).glob("*.json"))
    crates = {file.stem: without_blanket_impls(json.loads(file.read_text())) for file in files}
    print(json.dumps(merge(crates, facade)))
