"""Entries as YAML, in the layout of a file written by hand."""

import json
import re
from typing import Any

# Any other key follows these.
ORDER = [
    "kind",
    "plural",
    "versions",
    "namespaced_versions",
    "storage",
    "id",
    "id_if",
    "name_field",
    "assigned",
    "external_name",
    "lookup_id",
    "lookup_by",
    "always_exists",
    "vars",
    "refs",
]
ON_ONE_LINE = ["versions", "namespaced_versions"]
WIDTH = 120


def entry(type_name: str, keys: dict[str, Any]) -> str:
    lines = [f"  {type_name}:"]
    for key in [it for it in ORDER if it in keys] + sorted(keys.keys() - set(ORDER)):
        value = keys[key]
        if isinstance(value, dict) and key not in ON_ONE_LINE:
            lines += [
                f"    {key}:",
                *(f"      {flow(name)}: {flow(value[name])}" for name in sorted(value)),
            ]
        elif isinstance(value, list) and len(key) + len(flow(value)) + 6 > WIDTH:
            lines += [f"    {key}:", *(f"      - {flow(it)}" for it in value)]
        else:
            lines.append(f"    {key}: {flow(value)}")
    return "\n".join(lines) + "\n"


def flow(value: object) -> str:
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"{flow(key)}: {flow(it)}" for key, it in value.items())
            + "}"
        )
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    is_word = isinstance(value, str) and re.fullmatch(r"[A-Za-z_][\w./]*", value)
    if is_word and str(value).lower() not in (
        "y",
        "n",
        "yes",
        "no",
        "on",
        "off",
        "true",
        "false",
        "null",
    ):
        return str(value)
    return json.dumps(value)
