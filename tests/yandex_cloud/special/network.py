"""Security groups' rules, which have IDs of their own, and DNS records."""

from grpc import StatusCode

from .. import standard
from ..api import Json, Refusal
from ..operations import Change
from ..store import Resource, Store
from .registry import Request, serves

GROUPS = "vpc.v1.SecurityGroupService"


@serves("vpc.v1.NetworkService/Create")
def create_network(request: Request) -> Change:
    def add_default_group(network: Resource) -> None:
        group = {
            "name": f"default-sg-{network.id}",
            "folder_id": network.asked.get("folder_id"),
            "network_id": network.id,
            "default_for_network": True,
        }
        made = request.store.add(GROUPS, group, owner=network)
        network.asked["default_security_group_id"] = made.id

    return standard.create(
        request.store, request.service, request.body, add_default_group
    )


@serves(f"{GROUPS}/Create")
def create_group(request: Request) -> Change:
    def add_rules(group: Resource) -> None:
        _add_rules(request.store, group, group.asked.pop("rule_specs", []))

    return standard.create(request.store, GROUPS, request.body, add_rules)


@serves(f"{GROUPS}/Update")
def update_group(request: Request) -> Change:
    group = request.target()

    def effect() -> Json:
        standard.update(group, request.body)
        if "rule_specs" in request.body["update_mask"]:
            group.parts["rules"].clear()
            _add_rules(request.store, group, group.asked.pop("rule_specs", []))
        return group.whole()

    return Change(group.names(), effect)


@serves(f"{GROUPS}/UpdateRules")
def update_rules(request: Request) -> Change:
    group, specs = request.target(), request.body.get("addition_rule_specs", [])
    added = {request.store.new_id(): spec for spec in specs}

    def effect() -> Json:
        for name in request.body.get("deletion_rule_ids", []):
            group.parts["rules"].pop(name, None)
        group.parts["rules"] |= {name: _rule(name, it) for name, it in added.items()}
        return group.whole()

    return Change(group.names() | {"added_rule_ids": list(added)}, effect)


def _add_rules(store: Store, group: Resource, specs: list[Json]) -> None:
    for spec in specs:
        name = store.new_id()
        group.parts["rules"][name] = _rule(name, spec)


def _rule(name: str, spec: Json) -> Json:
    return {"id": name, "protocol_name": "ANY"} | spec


@serves("dns.v1.DnsZoneService/UpdateRecordSets")
def update_records(request: Request) -> Change:
    zone = request.target()

    def effect() -> Json:
        records = zone.parts["record_sets"]
        for record in request.body.get("deletions", []):
            records.pop(_record_key(record), None)
        records |= {_record_key(it): it for it in request.body.get("additions", [])}
        return request.body

    return Change(zone.names(), effect)


@serves("dns.v1.DnsZoneService/GetRecordSet")
def get_record(request: Request) -> Json:
    key = _record_key(request.body)
    if record := request.target().parts["record_sets"].get(key):
        return record
    raise Refusal(StatusCode.NOT_FOUND, f"RecordSet {key} not found")


def _record_key(record: Json) -> str:
    return f"{record['name']}/{record['type']}"
