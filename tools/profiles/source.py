"""The kinds of an upjet provider, from its published CRDs and its generated Go types."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

STRUCT = re.compile(r"^type (\w+) struct \{\n(.*?)^\}", re.MULTILINE | re.DOTALL)
FIELD = re.compile(
    r'((?:^\t//.*\n)*)^\t(\w+) +(\S+) +`json:"(\w+)[^"]*" tf:"([^",]+)', re.MULTILINE
)
MARKER = re.compile(
    r"// \+(?:crossplane:generate:reference:|kubebuilder:)?(\w+):?=(.*)"
)


@dataclass
class Field:
    """A field of a Go struct."""

    go_name: str
    go_type: str
    name: str
    # "-" for a field that Terraform does not have, such as a reference.
    attribute: str
    markers: list[tuple[str, str]]

    def marker(self, name: str) -> str | None:
        return next((value for key, value in self.markers if key == name), None)


@dataclass
class Version:
    """One version of a kind."""

    name: str
    folder: Path
    kind: str
    type_name: str
    methods: str
    structs: dict[str, list[Field]]
    # The structs of `ForProvider` and `AtProvider`, whose names have a suffix where a block took them first.
    roots: dict[str, str]

    def fields(self, root: str) -> Iterator[tuple[str, list[Field]]]:
        """The fields of `ForProvider` or `AtProvider` and of each block in it, after the block's dotted path."""
        pending = [("", self.roots[root])]
        while pending:
            prefix, struct = pending.pop()
            fields = self.structs.get(struct, [])
            yield prefix, fields
            blocks = (it for it in fields if it.attribute != "-" and self.is_block(it))
            pending += [(f"{prefix}{it.attribute}.", struct_of(it)) for it in blocks]

    def is_block(self, it: Field) -> bool:
        return struct_of(it) in self.structs

    def sensitive(self) -> dict[str, str]:
        """Each sensitive path, with the field that holds it."""
        mapping = re.search(r"GetConnectionDetailsMapping\(\).*\n(.*)", self.methods)
        pairs = re.findall(r'"([^"]+)": "([^"]+)"', mapping[1] if mapping else "")
        return {re.sub(r"\[[*0]\]", "", path): place for path, place in pairs}

    def not_late_initialised(self) -> list[str]:
        """Dotted, in Go's names."""
        return re.findall(r'WithNameFilter\("([^"]+)"', self.methods)


@dataclass
class Kind:
    """A CRD of a managed resource."""

    group: str
    kind: str
    plural: str
    storage: str
    versions: list[Version] = field(default_factory=list)


@dataclass
class Source:
    """The kinds by Terraform's type, and that type by a Go package's folder and a kind."""

    cluster: dict[str, Kind] = field(default_factory=dict)
    namespaced: dict[str, Kind] = field(default_factory=dict)
    types: dict[tuple[Path, str], str] = field(default_factory=dict)


def struct_of(it: Field) -> str:
    return re.sub(r"^(\*|\[\]|map\[string\])+", "", it.go_type)


def read(root: Path) -> Source:
    crds = {
        (kind.group, kind.kind): kind
        for kind in map(read_crd, (root / "package/crds").glob("*.yaml"))
    }
    source = Source()
    for info in sorted(root.glob("apis/**/zz_groupversion_info.go")):
        group = find(r'CRDGroup += "(.*)"', info.read_text())
        scope = (
            source.namespaced
            if "namespaced" in info.relative_to(root).parts
            else source.cluster
        )
        for version in read_versions(info.parent):
            source.types[version.folder, version.kind] = version.type_name
            if kind := crds.get((group, version.kind)):
                scope.setdefault(version.type_name, kind).versions.append(version)
    return source


def read_crd(file: Path) -> Kind:
    """Parsing a thousand CRDs whole would take minutes, and controller-gen always lays them out alike."""
    text = file.read_text()
    versions = re.findall(
        r"^    name: (v\w+)$.*?^    storage: (\w+)$", text, re.MULTILINE | re.DOTALL
    )
    storage = next(name for name, is_stored in versions if is_stored == "true")
    return Kind(
        find(r"\n  group: (.*)", text),
        find(r"\n    kind: (.*)", text),
        find(r"\n    plural: (.*)", text),
        storage,
    )


def read_versions(folder: Path) -> Iterator[Version]:
    bodies = {
        name: body
        for file in folder.glob("zz_*_types.go")
        for name, body in STRUCT.findall(file.read_text())
    }
    structs = {
        name: [
            Field(it[2], it[3], it[4], it[5], MARKER.findall(it[1]))
            for it in FIELD.finditer(body)
        ]
        for name, body in bodies.items()
    }
    for file in sorted(folder.glob("zz_*terraformed.go")):
        for methods in file.read_text().split("// GetTerraformResourceType returns")[
            1:
        ]:
            kind = find(r"\(mg \*(\w+)\) GetTerraformResourceType", methods)
            roots = dict(
                re.findall(
                    r"\t(ForProvider|AtProvider) +(\w+)",
                    bodies[kind + "Spec"] + bodies[kind + "Status"],
                )
            )
            yield Version(
                folder.name,
                folder,
                kind,
                find(r'return "(\w+)"', methods),
                methods,
                structs,
                roots,
            )


def find(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    if not found:
        raise ValueError(
            f"this is not laid out as upjet lays it out: nothing matches {pattern}"
        )
    return found[1]
