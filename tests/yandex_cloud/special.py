"""The methods that do more than keep and show a request."""

from collections.abc import Callable

from . import api
from .api import Json
from .operations import Change
from .sign_in import Directory
from .store import Store

Handler = Callable[[str, Json], Json | Change]


class Special:
    def __init__(self, store: Store, directory: Directory) -> None:
        self.store = store
        self.directory = directory
        self.bindings: dict[str, list[Json]] = {}
        self._handlers: dict[str, Handler] = {
            "/ListAccessBindings": self._list_bindings,
            "/SetAccessBindings": self._change_bindings,
            "/UpdateAccessBindings": self._change_bindings,
            "iam.v1.KeyService/Create": self._create_key,
            "iam.v1.ApiKeyService/Create": self._create_key,
            ".AccessKeyService/Create": self._create_key,
        }

    def handler(self, method: str) -> Handler | None:
        ends = self._handlers.items()
        return next((handler for end, handler in ends if method.endswith(end)), None)

    def _list_bindings(self, _service: str, request: Json) -> Json:
        return {"access_bindings": self.bindings.get(request["resource_id"], [])}

    def _change_bindings(self, _service: str, request: Json) -> Change:
        def effect() -> Json:
            held = self.bindings.setdefault(request["resource_id"], [])
            if "access_binding_deltas" not in request:
                held[:] = request.get("access_bindings", [])
            for delta in request.get("access_binding_deltas", []):
                held[:] = [it for it in held if it != delta["access_binding"]]
                if delta["action"] == "ADD":
                    held.append(delta["access_binding"])
            return {}

        return Change(request, effect)

    def _create_key(self, service: str, request: Json) -> Json:
        """A key is made at once, with no operation, and this answer alone holds its secret."""
        key = self.store.add(service, dict(request))
        shown = {"secret": f"secret-of-{key.id}"}
        if service == "iam.v1.KeyService":
            shown = self.directory.new_key(key.id, request["service_account_id"])
            key.asked["public_key"] = shown["public_key"]
        field = api.method(f"{service}/Create").output_type.fields[0].name
        return shown | {field: key.whole()}
