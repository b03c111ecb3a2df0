"""Finds the function that serves a method."""

from collections.abc import Callable
from dataclasses import dataclass

from ..api import Json
from ..operations import Change
from ..sign_in import Directory
from ..store import Resource, Store


@dataclass
class Request:
    store: Store
    directory: Directory
    service: str
    body: Json

    def target(self) -> Resource:
        return self.store.find(self.service, self.body)


Handler = Callable[[Request], Json | Change]
_HANDLERS: dict[str, Handler] = {}


def serves(*endings: str) -> Callable[[Handler], Handler]:
    """For each method whose name has one of these endings."""

    def register(function: Handler) -> Handler:
        _HANDLERS.update(dict.fromkeys(endings, function))
        return function

    return register


def handler(method: str) -> Handler | None:
    return next((it for end, it in _HANDLERS.items() if method.endswith(end)), None)
