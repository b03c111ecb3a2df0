"""python -m yandex_cloud CERTIFICATE KEY: serves on free loopback ports, and prints them as JSON."""

import json
import logging
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from wsgiref.types import WSGIApplication

import grpc
from werkzeug.serving import make_server

from . import api, control, queues, storage
from .cloud import Cloud


class EveryMethod(grpc.GenericRpcHandler):
    def __init__(self, cloud: Cloud) -> None:
        self.cloud = cloud

    def service(
        self, handler_call_details: grpc.HandlerCallDetails
    ) -> "grpc.RpcMethodHandler[bytes, bytes]":
        method = handler_call_details.method.removeprefix(f"/{api.PREFIX}")

        def handle(data: bytes, context: grpc.ServicerContext) -> bytes:
            headers = {key: str(value) for key, value in context.invocation_metadata()}
            try:
                return self.cloud.call(method, data, headers.get("authorization", ""))
            except api.Refusal as refusal:
                context.abort(refusal.code, str(refusal))

        return grpc.unary_unary_rpc_method_handler(handle)


def serve_http(application: WSGIApplication) -> str:
    server = make_server("127.0.0.1", 0, application, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"127.0.0.1:{server.port}"


def main() -> None:
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    certificate, key = (Path(name).read_bytes() for name in sys.argv[1:])
    cloud = Cloud()
    server = grpc.server(ThreadPoolExecutor(8), [EveryMethod(cloud)])
    # Half of the provider insists on TLS, whatever `plaintext` says.
    identity = grpc.ssl_server_credentials([(key, certificate)])
    cloud.address = f"127.0.0.1:{server.add_secure_port('127.0.0.1:0', identity)}"
    server.start()
    addresses = {
        "api": cloud.address,
        "control": serve_http(control.application(cloud)),
        "storage": serve_http(storage.application(cloud)),
        "queues": serve_http(queues.application(cloud)),
    }
    print("listening", json.dumps(addresses), flush=True)
    server.wait_for_termination()


main()
