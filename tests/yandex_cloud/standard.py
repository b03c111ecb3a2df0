"""The methods that every service has in the same form: Get, List, Create, Update and Delete."""

from collections.abc import Callable

from grpc import StatusCode

from . import api
from .api import Json, Refusal
from .operations import Change
from .store import Resource, Store, get, key_fields, put

PARENTS = {"cluster_id": "ClusterService", "http_router_id": "HttpRouterService"}


def answer(store: Store, method: str, request: Json) -> Json | Change:
    service, _, verb = method.partition("/")
    if verb == "List":
        return _listing(method, store.search(service, request))
    if verb == "Create":
        return create(store, service, request)
    resource = store.find(service, request)
    if verb == "Get":
        return resource.whole()
    if verb == "Update":
        return Change(resource.names(), lambda: update(resource, request))
    if verb == "Delete":
        return delete(store, resource)
    if verb.startswith("List"):
        # A network's subnets are resources, where a cluster's hosts are a part of it.
        if other := _sibling(service, verb.removeprefix("List").removesuffix("s")):
            return _listing(method, store.search(other, request))
        return resource.whole()
    raise Refusal(StatusCode.UNIMPLEMENTED, f"the fake does not serve {method}")


def create(
    store: Store,
    service: str,
    request: Json,
    complete: Callable[[Resource], None] = lambda _: None,
) -> Change:
    for field, parent in PARENTS.items():
        if field in request:
            store.find(f"{service.rpartition('.')[0]}.{parent}", request)
    resource = store.add(service, _unwrapped(service, request))
    resource.is_creating = True

    def effect() -> Json:
        resource.is_creating = False
        complete(resource)
        for noun in ("User", "Database", "Topic"):
            if inner := _sibling(service, noun):
                for spec in resource.asked.pop(f"{noun.lower()}_specs", []):
                    store.add(inner, spec | {"cluster_id": resource.id})
        return resource.whole()

    return Change(resource.names(), effect, lambda: store.remove(resource))


def delete(store: Store, resource: Resource) -> Change:
    if resource.asked.get("deletion_protection"):
        message = "The operation was rejected because 'deletion_protection' = ON"
        raise Refusal(StatusCode.FAILED_PRECONDITION, message)

    def effect() -> Json:
        store.remove(resource)
        return {}

    return Change(resource.names(), effect)


def update(resource: Resource, request: Json) -> Json:
    given = _unwrapped(resource.service, request)
    unmasked = given.keys() - {"update_mask", *key_fields(resource.service)}
    for path in given.get("update_mask") or unmasked:
        path = path.removeprefix(f"{_wrapper(resource.service)}.")
        put(resource.asked, path, get(given, path))
    return resource.whole()


def _wrapper(service: str) -> str:
    return api.snake_case(service.rpartition(".")[2]).replace("_service", "_spec")


def _unwrapped(service: str, request: Json) -> Json:
    """To UserService, a request's `user_spec` is the user itself."""
    outer = dict(request)
    inner: Json = outer.pop(_wrapper(service), {})
    return outer | inner


def _sibling(service: str, noun: str) -> str | None:
    name = f"{service.rpartition('.')[0]}.{noun}Service"
    return name if name != service and api.service(name) else None


def _listing(method: str, found: list[Resource]) -> Json:
    field = api.method(method).output_type.fields[0].name
    return {field: [resource.whole() for resource in found]}
