"""What the API's descriptors say: the methods, and how a request's fields show in a resource."""

import importlib
from functools import cache
from typing import Any

from google.protobuf import descriptor_pool, json_format, message_factory
from google.protobuf.descriptor import Descriptor, FieldDescriptor, MethodDescriptor
from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import Message
from grpc import StatusCode

Json = dict[str, Any]
PREFIX = "yandex.cloud."
POOL: Any = descriptor_pool.Default()  # type: ignore[no-untyped-call]


class Refusal(Exception):
    """The error with which a call or an operation ends."""

    def __init__(self, code: StatusCode, message: str) -> None:
        super().__init__(message)
        self.code = code


def snake_case(name: str) -> str:
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in name).lstrip("_")


@cache
def service(name: str) -> Any:
    """Such as `vpc.v1.NetworkService`, or None. Importing all of them at the start takes seconds."""
    package, _, short = name.rpartition(".")
    try:
        importlib.import_module(f"{PREFIX}{package}.{snake_case(short)}_pb2")
        return POOL.FindServiceByName(PREFIX + name)
    except (ImportError, KeyError):
        return None


def method(name: str) -> MethodDescriptor:
    """Such as `vpc.v1.NetworkService/Get`."""
    owner, _, verb = name.partition("/")
    if service(owner) is None or verb not in service(owner).methods_by_name:
        raise Refusal(StatusCode.UNIMPLEMENTED, f"the descriptors have no {name}")
    found: MethodDescriptor = service(owner).methods_by_name[verb]
    return found


def operation_types(of: MethodDescriptor) -> tuple[Descriptor, Descriptor]:
    """The types of the metadata and the response of a method's operation."""
    options = importlib.import_module(f"{PREFIX}api.operation_pb2")
    declared = of.GetOptions().Extensions[options.operation]
    package = of.containing_service.file.package

    def find(name: str) -> Any:
        for scope in (f"{package}.", PREFIX, ""):
            try:
                return POOL.FindMessageTypeByName(scope + name)
            except KeyError:
                pass
        return Empty.DESCRIPTOR

    return find(declared.metadata), find(declared.response)


def decode(shape: Descriptor, data: bytes) -> Json:
    message: Any = message_factory.GetMessageClass(shape).FromString(data)
    mask = {}
    # JSON's form of a mask cannot hold a path such as `topic_config_2_8`.
    if "update_mask" in shape.fields_by_name:
        mask = {"update_mask": list(message.update_mask.paths)}
        message.ClearField("update_mask")
    return json_format.MessageToDict(message, preserving_proto_field_name=True) | mask


def encode(shape: Descriptor, value: Json) -> Message:
    message = message_factory.GetMessageClass(shape)()
    return json_format.ParseDict(fit(shape, value), message, ignore_unknown_fields=True)


def fit(shape: Descriptor, value: Json) -> Json:
    """Keeps what the message has a field for. That is why a password never reads back."""
    # A database reports its settings three times: as given, as by default, and as in effect.
    if "effective_config" in shape.fields_by_name and "effective_config" not in value:
        value = {"effective_config": value, "user_config": value, "default_config": {}}
    fitted = {}
    for field in shape.fields:
        name = field.name
        singulars = (name.removesuffix("s"), name.removesuffix("es"))
        spellings = (name, f"{name}_spec", *(f"{it}_specs" for it in singulars))
        given = next((value[it] for it in spellings if it in value), None)
        if given is not None:
            fitted[field.name] = _fit_field(field, given)
    return {name: value for name, value in fitted.items() if value is not None}


def _fit_field(field: FieldDescriptor, value: Any) -> Any:
    shape = field.message_type
    if shape is not None and shape.GetOptions().map_entry:
        return value
    if isinstance(value, list) != (field.label == field.LABEL_REPEATED):
        return None
    items = value if isinstance(value, list) else [value]
    is_plain = shape is None or shape.full_name.startswith("google.protobuf.")
    if shape is None and any(isinstance(item, dict) for item in items):
        return None
    if is_plain:
        return value
    if not all(isinstance(item, dict) for item in items):
        return None
    fitted = [fit(shape, item) for item in items]
    return fitted if isinstance(value, list) else fitted[0]
