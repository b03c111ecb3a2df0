"""The resources, each as what was asked of it, and what its service adds to that."""

import copy
import dataclasses
import itertools
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import yaml
from google.protobuf.descriptor import Descriptor
from grpc import StatusCode

from . import api
from .api import Json, Refusal

FILLED: dict[str, Json] = yaml.safe_load(
    Path(__file__).with_name("filled.yaml").read_text()
)
STATES = {
    True: ("CREATING", "PROVISIONING", "STARTING"),
    False: ("RUNNING", "ACTIVE", "READY", "ALIVE"),
}
SCOPES = ("folder_id", "cluster_id", "http_router_id", "cloud_id", "organization_id")


@dataclasses.dataclass(eq=False)
class Resource:
    service: str
    id: str
    asked: Json
    is_creating: bool = False
    # The ID of the resource that it came with and goes with, as a boot disk does with its instance.
    owner: str | None = None
    # What lives inside it and has no service of its own, by collection and key.
    parts: dict[str, dict[str, Json]] = dataclasses.field(
        default_factory=lambda: defaultdict(dict)
    )

    @property
    def shape(self) -> Descriptor:
        shape: Descriptor = api.method(f"{self.service}/Get").output_type
        return shape

    def whole(self) -> Json:
        """With what only other methods than Get show, such as a cluster's hosts."""
        rules = FILLED.get(self.service, {})
        whole = copy.deepcopy(self.asked) | {"id": self.id}
        whole |= {name: list(it.values()) for name, it in self.parts.items()}
        for target, source in rules.get("copies", {}).items():
            if (value := get(whole, source)) is not None and get(whole, target) is None:
                put(whole, target, copy.deepcopy(value))
        for path in rules.get("hides", []):
            put(whole, path, None)
        names = {"id": self.id, "name": self.asked.get("name", "")}
        filled: Json = _fill(whole, rules.get("fills", {}), names)
        return {"created_at": "2025-01-01T00:00:00Z"} | self._states() | filled

    def view(self) -> Json:
        return api.fit(self.shape, self.whole())

    def names(self) -> Json:
        """The fields by which requests and an operation's metadata name it."""
        *parents, own = key_fields(self.service)
        name = self.asked.get("name") if own.endswith("name") else self.id
        return {field: self.asked.get(field) for field in parents} | {own: name}

    def _states(self) -> Json:
        states = {}
        for field in self.shape.fields:
            if field.name in ("status", "health") and field.enum_type:
                known = field.enum_type.values_by_name
                wanted = STATES[self.is_creating]
                states[field.name] = next((s for s in wanted if s in known), None)
        return states


class Store:
    def __init__(self) -> None:
        self.resources: list[Resource] = []
        self.bindings: dict[str, list[Json]] = {}
        self.queues: dict[str, dict[str, str]] = {}
        self.shows_while_creating = True
        self._serial = itertools.count(1)

    def new_id(self) -> str:
        """Digits alone, since the CDN's IDs are numbers."""
        return f"{next(self._serial) + 10**17}"

    def add(self, service: str, asked: Json, owner: Resource | None = None) -> Resource:
        """A name is taken from the start of its create, whether or not the resource shows."""
        place = [asked.get(field) for field in ("name", *SCOPES)]
        for other in self.resources if asked.get("name") else []:
            is_there = place == [other.asked.get(field) for field in ("name", *SCOPES)]
            if other.service == service and is_there:
                message = f"{other.shape.name} with name {asked['name']} already exists"
                raise Refusal(StatusCode.ALREADY_EXISTS, message)
        resource = Resource(service, asked.get("id") or self.new_id(), asked)
        resource.owner = owner.id if owner else None
        self.resources.append(resource)
        return resource

    def visible(self, service: str) -> list[Resource]:
        return [
            it
            for it in self.resources
            if it.service == service
            and (self.shows_while_creating or not it.is_creating)
        ]

    def find(self, service: str, request: Json) -> Resource:
        names = {field: request.get(field) for field in key_fields(service)}
        for resource in self.visible(service):
            if resource.names() == names:
                return resource
        noun = service.rpartition(".")[2].removesuffix("Service")
        name = ":".join(map(str, names.values()))
        raise Refusal(StatusCode.NOT_FOUND, f"{noun} {name} not found")

    def search(self, service: str, request: Json) -> list[Resource]:
        wanted = {name: it for name, it in request.items() if name.endswith("_id")}
        if text := request.get("filter"):
            match = re.fullmatch(r"""\s*name\s*=\s*["']([^"']*)["']\s*""", text)
            if not match:
                raise Refusal(StatusCode.INVALID_ARGUMENT, f"unknown filter: {text}")
            wanted["name"] = match[1]
        return [
            it for it in self.visible(service) if wanted.items() <= it.asked.items()
        ]

    def remove(self, resource: Resource) -> None:
        """Takes along what lives inside it, such as a cluster's users."""
        self.resources = [
            it
            for it in self.resources
            if it is not resource
            and resource.id not in it.names().values()
            and it.owner != resource.id
        ]

    def contents(self) -> list[str]:
        lines = [f"queue {name}" for name in self.queues]
        for it in self.resources:
            lines.append(f"{it.service} {it.id}")
            lines += (
                f"{it.id} {name} {key}" for name in it.parts for key in it.parts[name]
            )
        for target, held in self.bindings.items():
            lines += (f"{target} {it['role_id']} {it['subject']['id']}" for it in held)
        return lines


def key_fields(service: str) -> list[str]:
    fields = api.method(f"{service}/Get").input_type.fields
    return [field.name for field in fields if field.name.endswith(("_id", "name"))]


def get(document: Any, path: str) -> Any:
    for step in path.split("."):
        document = document.get(step) if isinstance(document, dict) else None
    return document


def put(document: Json, path: str, value: Any) -> None:
    """None removes the field."""
    *parents, last = path.split(".")
    if value is None and get(document, path) is None:
        return
    for step in parents:
        document = document.setdefault(step, {})
    if value is None:
        del document[last]
    else:
        document[last] = value


def _fill(value: Any, default: Any, names: Json) -> Any:
    if isinstance(default, dict) and "each" in default:
        return [
            _fill(item, default["each"], names | {"index": index})
            for index, item in enumerate(value or [])
        ]
    if isinstance(default, dict) and "or" in default:
        return value or default["or"]
    if isinstance(default, dict):
        filled = dict(value or {})
        for key, inner in default.items():
            name = key.removesuffix("?")
            if name == key or name in filled:
                filled[name] = _fill(filled.get(name), inner, names)
        return filled
    if value is not None:
        return value
    if isinstance(default, list):
        return [_fill(None, item, names) for item in default]
    return default.format(**names) if isinstance(default, str) else default
