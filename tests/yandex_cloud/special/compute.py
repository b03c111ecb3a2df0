"""Instances' boot disks, and a few small methods of other services."""

from grpc import StatusCode

from .. import standard
from ..api import Json, Refusal
from ..operations import Change
from ..store import Resource
from .registry import Request, serves


@serves("compute.v1.InstanceService/Create")
def create_instance(request: Request) -> Change:
    def add_boot_disk(instance: Resource) -> None:
        boot = instance.asked["boot_disk_spec"]
        if "disk_spec" in boot:
            place = {
                name: instance.asked.get(name) for name in ("folder_id", "zone_id")
            }
            disk = boot["disk_spec"] | place
            boot["disk_id"] = request.store.add(
                "compute.v1.DiskService", disk, instance
            ).id

    return standard.create(request.store, request.service, request.body, add_boot_disk)


@serves("compute.v1.SnapshotScheduleService/ListDisks")
def list_scheduled_disks(request: Request) -> Json:
    return {"disks": [{"id": it} for it in request.target().asked.get("disk_ids", [])]}


@serves("containerregistry.v1.RepositoryService/Upsert")
def upsert_repository(request: Request) -> Change:
    return standard.create(request.store, request.service, request.body)


@serves("TransferService/Activate", "TransferService/Deactivate")
def switch_transfer(request: Request) -> Change:
    return Change(request.target().names(), dict)


@serves("storage.v1.BucketService/GetHTTPSConfig")
def get_certificate(_request: Request) -> Json:
    raise Refusal(StatusCode.NOT_FOUND, "the bucket has no certificate")
