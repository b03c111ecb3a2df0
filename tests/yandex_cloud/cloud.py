"""One call's way through the fake: sign-in, the test's rules, the method, and the log."""

import threading
import traceback

from google.protobuf.message import Message
from grpc import StatusCode

from . import api, special, standard
from .api import Json, Refusal
from .operations import Call, Change, Operations
from .sign_in import Directory
from .store import Store

# The names under which the SDK looks for a service's address.
ENDPOINTS = (
    "alb cdn compute container-registry datatransfer dns endpoint iam kms load-balancer "
    "managed-clickhouse managed-elasticsearch managed-kafka managed-kubernetes managed-mongodb "
    "managed-mysql managed-postgresql managed-redis operation organization-manager "
    "resource-manager storage storage-api vpc ydb"
)


class Cloud:
    def __init__(self) -> None:
        self.address = ""
        self.lock = threading.RLock()
        self.calls: list[Call] = []
        self.store = Store()
        self.directory = Directory()
        self.operations = Operations(self.lock)

    def call(self, method: str, data: bytes, authorization: str) -> bytes:
        with self.lock:
            call = Call(method, {})
            self.calls.append(call)
            try:
                call.request = api.decode(api.method(method).input_type, data)
                return self._answer(call, authorization).SerializeToString()
            except Refusal as refusal:
                call.fail(refusal)
                raise
            except Exception as error:
                traceback.print_exc()
                call.fail(error)
                message = f"a fault in the fake: {error!r}"
                raise Refusal(StatusCode.INTERNAL, message) from error

    def _answer(self, call: Call, authorization: str) -> Message:
        output = api.method(call.method).output_type
        service, _, verb = call.method.partition("/")
        if service == "endpoint.ApiEndpointService":
            endpoints = [
                {"id": name, "address": self.address} for name in ENDPOINTS.split()
            ]
            one = {"id": call.request.get("api_endpoint_id"), "address": self.address}
            return api.encode(output, one | {"endpoints": endpoints})
        if call.method == "iam.v1.IamTokenService/Create":
            call.identity = self.directory.applicant(call.request)
            token: Json = {"iam_token": self.directory.issue(call.identity)}
            return api.encode(output, token | {"expires_at": "2099-01-01T00:00:00Z"})

        call.is_write = not verb.startswith(("Get", "List"))
        call.identity = self.directory.bearer(authorization)
        rule = self.operations.admit(call)
        if call.method == "operation.OperationService/Get":
            return self.operations.get(call.request["operation_id"])
        if handler := special.handler(call.method):
            outcome = handler(
                special.Request(self.store, self.directory, service, call.request)
            )
        else:
            outcome = standard.answer(self.store, call.method, call.request)
        if isinstance(outcome, Change):
            return self.operations.start(call, outcome, rule)
        return api.encode(output, outcome)
