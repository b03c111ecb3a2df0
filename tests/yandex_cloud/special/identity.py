"""Access bindings, keys, and the users of a federation."""

from grpc import StatusCode

from .. import api
from ..api import Json, Refusal
from ..operations import Change
from .registry import Request, serves

FEDERATIONS = "organizationmanager.v1.saml.FederationService"


@serves("/ListAccessBindings")
def list_bindings(request: Request) -> Json:
    return {"access_bindings": request.store.bindings.get(request.body["resource_id"])}


@serves("/SetAccessBindings", "/UpdateAccessBindings")
def change_bindings(request: Request) -> Change:
    body = request.body

    def effect() -> Json:
        held = request.store.bindings.setdefault(body["resource_id"], [])
        if "access_binding_deltas" not in body:
            held[:] = body.get("access_bindings", [])
        for delta in body.get("access_binding_deltas", []):
            held[:] = [it for it in held if it != delta["access_binding"]]
            if delta["action"] == "ADD":
                held.append(delta["access_binding"])
        return {}

    return Change(body, effect)


@serves("iam.v1.KeyService/Create", ".ApiKeyService/Create", ".AccessKeyService/Create")
def create_key(request: Request) -> Json:
    """A key is made at once, with no operation, and this answer alone holds its secret."""
    key = request.store.add(request.service, dict(request.body))
    shown = {"secret": f"secret-of-{key.id}"}
    if request.service == "iam.v1.KeyService":
        shown = request.directory.new_key(key.id, request.body["service_account_id"])
        key.asked["public_key"] = shown["public_key"]
    field = api.method(f"{request.service}/Create").output_type.fields[0].name
    return shown | {field: key.whole()}


@serves(f"{FEDERATIONS}/AddUserAccounts")
def add_users(request: Request) -> Change:
    federation = request.target()

    def effect() -> Json:
        for name in request.body["name_ids"]:
            user = request.store.new_id()
            claims = {"sub": user, "preferred_username": name}
            claims_there = claims | {"federation": {"id": federation.id}}
            federation.parts["users"][user] = {"subject_claims": claims_there}
        return {}

    return Change(request.body, effect)


@serves("organizationmanager.v1.UserService/ListMembers")
def list_users(request: Request) -> Json:
    federations = request.store.search(FEDERATIONS, request.body)
    return {
        "users": [user for it in federations for user in it.parts["users"].values()]
    }


@serves("organizationmanager.v1.UserService/DeleteMembership")
def remove_user(request: Request) -> Change:
    def effect() -> Json:
        for federation in request.store.visible(FEDERATIONS):
            federation.parts["users"].pop(request.body["subject_id"], None)
        return request.body

    return Change(request.body, effect)


@serves("iam.v1.UserAccountService/Get")
def get_user(request: Request) -> Json:
    name = request.body["user_account_id"]
    for federation in request.store.visible(FEDERATIONS):
        if user := federation.parts["users"].get(name):
            name_id = user["subject_claims"]["preferred_username"]
            account = {"federation_id": federation.id, "name_id": name_id}
            return {"id": name, "saml_user_account": account}
    raise Refusal(StatusCode.NOT_FOUND, f"User account {name} not found")
