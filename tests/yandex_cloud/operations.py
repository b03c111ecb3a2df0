"""Calls, the operations that they start, and the rules by which a test steers both."""

import json
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from grpc import StatusCode
from yandex.cloud.operation.operation_pb2 import Operation

from . import api
from .api import Json, Refusal


@dataclass
class Call:
    method: str
    request: Json
    identity: str = ""
    is_write: bool = False
    # Running, Done or Failed. A write is Done once it has had its effect.
    state: str = "Done"
    error: str = ""

    def fail(self, error: Exception) -> None:
        self.state, self.error = "Failed", str(error)


@dataclass
class Rule:
    method: str
    # Slow, Hold, Fail, Refuse or Conflict.
    effect: str
    containing: str = ""
    times: int | None = None
    seconds: float = 0
    code: int = 0
    message: str = ""
    held: list[Callable[[], None]] = field(default_factory=list)

    def refusal(self) -> Refusal:
        code = next(code for code in StatusCode if code.value[0] == self.code)
        return Refusal(code, self.message)


@dataclass
class Change:
    """What a write will do once its operation ends. `effect` returns the response."""

    metadata: Json
    effect: Callable[[], Json]
    undo: Callable[[], None] = lambda: None


class Operations:
    def __init__(self, lock: threading.RLock) -> None:
        self.rules: list[Rule] = []
        self._lock = lock
        self._operations: dict[str, Operation] = {}

    def get(self, name: str) -> Operation:
        if name not in self._operations:
            raise Refusal(StatusCode.NOT_FOUND, f"operation {name} not found")
        return self._operations[name]

    def admit(self, call: Call) -> Rule | None:
        """Refuses the call if a rule says so, or returns the rule for its operation."""
        for rule in self.rules:
            text = json.dumps(call.request)
            if rule.times != 0 and rule.method in call.method:
                suits = call.is_write or rule.effect == "Refuse"
                if suits and rule.containing in text:
                    return self._use(rule)
        return None

    def start(self, call: Call, change: Change, rule: Rule | None) -> Operation:
        metadata, response = api.operation_types(api.method(call.method))
        operation = self._new()
        operation.metadata.Pack(api.encode(metadata, change.metadata))
        call.state = "Running"

        def finish() -> None:
            try:
                if rule and rule.effect == "Fail":
                    raise rule.refusal()
                operation.response.Pack(api.encode(response, change.effect()))
                call.state = "Done"
            except Refusal as refusal:
                change.undo()
                call.fail(refusal)
                operation.error.code = refusal.code.value[0]
                operation.error.message = str(refusal)
            operation.done = True

        if rule and rule.effect == "Hold":
            rule.held.append(finish)
        elif rule and rule.seconds:
            self._after(rule.seconds, finish)
        else:
            finish()
        return operation

    def lift(self, index: int) -> None:
        rule = self.rules[index]
        rule.times = 0
        while rule.held:
            rule.held.pop(0)()

    def _use(self, rule: Rule) -> Rule:
        if rule.times is not None:
            rule.times -= 1
        if rule.effect == "Refuse":
            raise rule.refusal()
        if rule.effect == "Conflict":
            other = self._new()
            self._after(rule.seconds, lambda: setattr(other, "done", True))
            message = f'conflicting operation "{other.id}" detected'
            raise Refusal(StatusCode.FAILED_PRECONDITION, message)
        return rule

    def _new(self) -> Operation:
        name = f"operation{len(self._operations) + 1}"
        return self._operations.setdefault(name, Operation(id=name))

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        def locked() -> None:
            with self._lock:
                action()

        threading.Timer(seconds, locked).start()
