"""Rewrites the `resources` of a profile. What stands above them in the file is kept by hand."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import yaml

from . import identity, render, schema, source
from .entries import Deriver

MARK = "# From here on, `make profile` writes this file. Corrections go into its overlay.\n"
# In an overlay, takes out what was derived.
DROP = "drop"


def generate(
    head: dict[str, Any], overlay: dict[str, Any], root: Path, schemas: dict[str, Any]
) -> str:
    deriver, calls = (
        Deriver(root, source.read(root), head, overlay.get("extractors", {})),
        identity.calls(root),
    )
    functions, patches = (
        identity.FUNCTIONS | overlay.get("functions", {}),
        overlay.get("resources", {}),
    )
    if unused := patches.keys() - deriver.source.cluster.keys():
        raise ValueError(
            f"the overlay has types that upjet has no kind for: {', '.join(sorted(unused))}"
        )
    entries, remarks = [], []
    for type_name in sorted(deriver.source.cluster):
        if type_name not in schemas:
            remarks.append(
                f"# {type_name} is left out: the provider's schema lacks it.\n"
            )
            continue
        attributes, patch = (
            schema.attributes(schemas[type_name]["block"]),
            dict(patches.get(type_name, {})),
        )
        call = patch.pop(
            "upjet",
            calls.get(type_name, overlay.get("default", "an expression elsewhere")),
        )
        try:
            entry = identity.Reader(
                functions, overlay.get("holes", {}), set(attributes)
            ).entry(call)
        except identity.NotUnderstoodError as why:
            entry = {}
            if not patch.keys() & {"id", "lookup_id", "external_name"}:
                remarks.append(f"# The ID of {type_name} is not understood: {why}.\n")
        name_field = name_field_of(merge(entry, patch))
        derived = {
            key: it
            for key, it in deriver.entry(type_name, attributes, name_field).items()
            if it
        }
        entries.append(
            render.entry(type_name, shorten(merge(entry | derived, patch), head))
        )
    sys.stderr.writelines(remarks)
    return MARK + "".join(remarks) + "resources:\n" + "\n".join(entries)


def name_field_of(entry: dict[str, Any]) -> str | None:
    is_named = "{external_name}" in entry.get("id", "") and not entry.get("assigned")
    name_field: str | None = entry.get("name_field", "name" if is_named else None)
    return name_field


def merge(derived: dict[str, Any], patch: dict[str, Any]) -> dict[str, Any]:
    """A patch adds to the mappings of an entry, and replaces anything else."""
    merged = dict(derived)
    for key, value in patch.items():
        both = (
            merged.get(key, {}) | value
            if isinstance(value, dict) and isinstance(merged.get(key), dict)
            else value
        )
        merged[key] = (
            {name: it for name, it in both.items() if it != DROP}
            if isinstance(both, dict)
            else both
        )
    return {key: it for key, it in merged.items() if it not in (DROP, {})}


def shorten(entry: dict[str, Any], head: dict[str, Any]) -> dict[str, Any]:
    """Puts the profile's plain variables in the place of what they stand for."""
    for name, text in head.get("vars", {}).items():
        if isinstance(text, str) and "id" in entry:
            entry["id"] = entry["id"].replace(text, f"{{{name}}}")
    return entry


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "profile",
        type=Path,
        help="its file, whose head names the provider and its groups",
    )
    parser.add_argument(
        "--upjet", type=Path, required=True, help="a checkout of the upjet provider"
    )
    parser.add_argument(
        "--schema",
        type=Path,
        required=True,
        help="the output of `tofu providers schema -json`",
    )
    parser.add_argument(
        "--overlay", type=Path, help="by default, the provider's file in overlays/"
    )
    line = parser.parse_args()

    kept = line.profile.read_text().partition(MARK)[0]
    head = yaml.safe_load(kept)
    file = (
        line.overlay or Path(__file__).parent / "overlays" / f"{head['provider']}.yaml"
    )
    overlay = yaml.safe_load(file.read_text()) if line.overlay or file.exists() else {}
    providers = json.loads(line.schema.read_text())["provider_schemas"]
    found = [
        it for name, it in providers.items() if name.endswith("/" + head["provider"])
    ]
    if not found or "resources" in head or not (line.upjet / "package/crds").is_dir():
        parser.error(
            "the schema must have the profile's provider, the profile no `resources` yet, and --upjet package/crds"
        )
    line.profile.write_text(
        kept + generate(head, overlay, line.upjet, found[0]["resource_schemas"])
    )


main()
