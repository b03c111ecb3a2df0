"""A profile's entry: where one type's kinds differ from what Trestle would make of its schema."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .schema import Attribute
from .source import Field, Kind, Source, Version


@dataclass
class Deriver:
    """What all entries are made from."""

    root: Path
    source: Source
    # The profile's own keys, above `resources`.
    head: dict[str, Any]
    # Go functions that take a value from a referenced object, each with what it adds to `to`, and a `prefix`.
    extractors: dict[str, dict[str, str]]

    def entry(
        self, type_name: str, schema: dict[str, Attribute], name_field: str | None
    ) -> dict[str, Any]:
        kind, api = self.source.cluster[type_name], self.head["api"]
        service = kind.group.removesuffix(api["group"]).rstrip(".")
        newest = max(kind.versions, key=lambda it: priority(it.name))
        spec = {
            prefix + it.attribute: it
            for prefix, fields in newest.fields("ForProvider")
            for it in fields
        }
        max_one = [
            path
            for path, it in spec.items()
            if it.go_type.startswith("*")
            and path in schema
            and schema[path].is_list
            and not schema[path].is_max_one
        ]
        single = {path for path, it in schema.items() if it.is_max_one}.union(max_one)
        default = {api["version"]: api.get("max_one_as", "object")}

        def versions(it: Kind | None) -> dict[str, str] | None:
            forms = {
                each.name: form(each, single, default[api["version"]])
                for each in (it.versions if it else [])
            }
            return forms if forms != default else None

        entry: dict[str, Any] = {
            "kind": f"{service}/{kind.kind}" if service else kind.kind,
            "plural": kind.plural if kind.plural != plural(kind.kind) else None,
            "versions": versions(kind),
            "namespaced_versions": versions(self.source.namespaced.get(type_name)),
            "storage": kind.storage if kind.storage != newest.name else None,
            "max_one": sorted(max_one),
            "no_late_init": sorted(
                filter(
                    None,
                    (
                        attribute_path(newest, it)
                        for it in newest.not_late_initialised()
                    ),
                )
            ),
        }
        # A newer version has the last word.
        for version in sorted(kind.versions, key=lambda it: priority(it.name)):
            for key, found in self.fields(version, schema).items():
                entry[key] = {**entry.get(key, {}), **found}
        secrets = {
            path: place for path, place in newest.sensitive().items() if path in schema
        }
        unmarked = [path for path in secrets if not is_within_secret(path, schema)]
        entry["sensitive"] = sorted(set(unmarked) - set(self.head.get("sensitive", [])))
        entry["ignored_fields"] = sorted(entry["ignored_fields"])
        given = {
            prefix + it.attribute
            for each in kind.versions
            for prefix, fields in each.fields("ForProvider")
            for it in fields
        }
        shown = {
            prefix + it.attribute
            for prefix, fields in newest.fields("AtProvider")
            for it in fields
        }
        hidden = (
            shown
            - given
            - set(secrets)
            - {"id", name_field}
            - set(self.head.get("status_only", []))
        )
        entry["status_only"] = sorted(
            path
            for path in hidden
            if path in schema
            and schema[path].is_input
            and path.rpartition(".")[0] in given | {""}
        )
        return entry

    def fields(
        self, version: Version, schema: dict[str, Attribute]
    ) -> dict[str, dict[str, Any]]:
        found: dict[str, dict[str, Any]] = {
            key: {} for key in ("refs", "field_names", "ignored_fields", "merge_keys")
        }
        for prefix, fields in version.fields("ForProvider"):
            if prefix and prefix[:-1] not in schema:
                continue
            for it in fields:
                path = prefix + it.attribute
                if it.attribute == "-":
                    own = prefix + re.sub(r"([A-Z])", r"_\1", it.name).lower()
                    if (
                        not re.search(r"Reference|Selector", it.go_type)
                        and own not in schema
                    ):
                        found["ignored_fields"][own] = True
                elif path in schema:
                    if it.name != camel(it.attribute):
                        found["field_names"][path] = it.name
                    rule = self.reference(version, it, fields)
                    if rule and rule != self.head.get("refs", {}).get(path):
                        found["refs"][path] = rule
                    if keys := merge_keys(version, it):
                        found["merge_keys"][path] = keys
                        found["ignored_fields"] |= {
                            f"{path}.{key}": True
                            for key in keys
                            if f"{path}.{key}" not in schema
                        }
        for path, place in version.sensitive().items():
            name = place.rpartition(".")[2].removesuffix("[*]")
            if (
                path in schema
                and name.endswith("SecretRef")
                and name != camel(path.rpartition(".")[2]) + "SecretRef"
            ):
                found["field_names"][path] = name
        return found

    def reference(
        self, version: Version, it: Field, siblings: list[Field]
    ) -> str | dict[str, str] | None:
        target = it.marker("type")
        if not target:
            return None
        package, _, kind = target.rpartition(".")
        folder = (
            self.root / "apis" / package.partition("/apis/")[2]
            if package
            else version.folder
        )
        rule = {"to": self.source.types[folder, kind]}
        function, _, arguments = (
            (it.marker("extractor") or "").rpartition("/")[2].partition("(")
        )
        if function.endswith("ExtractParamPath"):
            rule["to"] += "." + re.sub(r"\[(\d+)\]", r".\1", arguments.split('"')[1])
        elif function:
            how = {"ExtractResourceID": {"to": ".id"}, **self.extractors}[
                function.rpartition(".")[2]
            ]
            rule |= {**how, "to": rule["to"] + how.get("to", "")}
        names, suffix = (
            {each.go_name: each.name for each in siblings},
            "Refs" if it.go_type.startswith("[]") else "Ref",
        )
        for key, marker, usual in [
            ("ref_field", "refFieldName", suffix),
            ("selector_field", "selectorFieldName", "Selector"),
        ]:
            name = names.get(it.marker(marker) or it.go_name + usual)
            if not name:
                return None
            if name != it.name + usual:
                rule[key] = name
        return rule if len(rule) > 1 else rule["to"]


def merge_keys(version: Version, it: Field) -> dict[str, str]:
    names = [value for key, value in it.markers if key == "listMapKey"]
    members = version.structs.get(it.go_type.lstrip("[]*"), [])
    defaults = {
        each.name: (each.marker("default") or "").strip('"') for each in members
    }
    return {
        re.sub(r"([A-Z])", r"_\1", name).lower(): defaults.get(name, "")
        for name in names
    }


def form(version: Version, single: set[str], default: str) -> str:
    """How the version writes a block of at most one item."""
    blocks = [
        it
        for prefix, fields in version.fields("ForProvider")
        for it in fields
        if prefix + it.attribute in single
    ]
    if not blocks:
        return default
    return "object" if any(it.go_type.startswith("*") for it in blocks) else "list"


def attribute_path(version: Version, go_path: str) -> str | None:
    blocks, path = dict(version.fields("ForProvider")), ""
    for name in go_path.split("."):
        found = [
            it.attribute
            for it in blocks.get(path, [])
            if it.go_name == name and it.attribute != "-"
        ]
        if not found:
            return None
        path += found[0] + "."
    return path[:-1]


def is_within_secret(path: str, schema: dict[str, Attribute]) -> bool:
    return bool(path) and (
        schema[path].is_secret or is_within_secret(path.rpartition(".")[0], schema)
    )


def priority(version: str) -> tuple[int, int, int]:
    """Kubernetes' order of versions."""
    major, stage, minor = re.findall(r"v(\d+)(alpha|beta)?(\d*)", version)[0]
    return ["alpha", "beta", ""].index(stage), int(major), int(minor or 0)


# These two repeat the controller's rules, so that an entry lists only the exceptions.
def camel(attribute: str) -> str:
    return re.sub(
        r"(?<=.)_+(.)|(?<=\d)([a-z])", lambda it: (it[1] or it[2]).upper(), attribute
    )


def plural(kind: str) -> str:
    name = kind.lower()
    if name.endswith(("ss", "us", "ias", "x", "z", "ch", "sh")):
        return name + "es"
    return name if name.endswith("s") else re.sub(r"(?<![aeou])y$", "ie", name) + "s"
