"""The test's side of the fake: a POST of JSON to `/COMMAND` steers or inspects it."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from flask import Flask, Response, jsonify, request

from .api import Json
from .cloud import Cloud
from .operations import Rule


class Control:
    def __init__(self, cloud: Cloud) -> None:
        self.cloud = cloud

    def calls(self) -> list[Json]:
        return [asdict(call) for call in self.cloud.calls]

    def writes(self, method: str) -> list[Json]:
        calls = self.cloud.calls
        return [asdict(it) for it in calls if it.is_write and method in it.method]

    def resources(self, service: str) -> list[Json]:
        found = [it for it in self.cloud.store.resources if service in it.service]
        return [vars(it) | {"shown": it.view()} for it in found]

    def contents(self) -> list[str]:
        return self.cloud.store.contents()

    def seed(self, service: str, fields: Json) -> str:
        return self.cloud.store.add(service, fields).id

    def remove(self, id: str) -> None:
        [found] = (it for it in self.cloud.store.resources if it.id == id)
        self.cloud.store.remove(found)

    def steer(self, **rule: Any) -> int:
        self.cloud.operations.rules.append(Rule(**rule))
        return len(self.cloud.operations.rules) - 1

    def lift(self, rule: int) -> None:
        self.cloud.operations.lift(rule)

    def show_while_creating(self, shows: bool) -> None:
        self.cloud.store.shows_while_creating = shows

    def authorized_key(self, account: str) -> Json:
        return self.cloud.directory.new_key(self.cloud.store.new_id(), account)


def application(cloud: Cloud) -> Flask:
    app, control = Flask(__name__), Control(cloud)

    @app.post("/<command>")
    def obey(command: str) -> Response:
        action: Callable[..., Any] = getattr(control, command)
        with cloud.lock:
            return jsonify(action(**request.get_json(force=True)))

    return app
