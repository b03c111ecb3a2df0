"""moto's server on loopback, with an account for each access key of twelve digits, and a way to look into it.

GET /accounts/ID/requests lists its requests, /accounts/ID/contents its values, and /accounts/ID/reset empties it.
"""

import io
import json
import re
import threading
from collections import UserDict, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from moto.core.base_backend import BackendDict, BaseBackend
from moto.moto_server.werkzeug_app import (
    DomainDispatcherApplication,
    create_backend_app,
)
from moto.s3.models import s3_backends
from werkzeug.serving import run_simple

READ = re.compile(
    r"(?i)(^|[./])(admin|batch)?-?(describe|get|list|search|lookup|check|test|validate|decrypt)"
)
# What every account has, and which would take long to list.
STOCK = ("AWSManagedPolicy", "Ami")
DEPTH = 9

current = threading.local()
requests: dict[str, list[tuple[str, bool]]] = defaultdict(list)
moto = DomainDispatcherApplication(create_backend_app)


class BucketOwners(UserDict[str, Any]):
    """Bucket names are global in moto, as in AWS. The examples reuse them, so here they are an account's."""

    def __init__(self) -> None:
        self.by_account: dict[str, dict[str, Any]] = defaultdict(dict)

    @property
    def data(self) -> dict[str, Any]:  # type: ignore[override]
        return self.by_account[current.account]


def backends(account: str) -> list[Any]:
    services = list(BackendDict._instances)  # type: ignore[misc]
    return [
        it
        for service in services
        for it in list(dict.get(service, account, {}).values())
    ]


def values(it: object, path: str, seen: set[int], depth: int) -> Iterator[str]:
    if it is None or isinstance(it, str | bytes | int | float):
        yield f"{path} = {it!r:.200}"
    elif depth < DEPTH and id(it) not in seen and type(it).__name__ not in STOCK:
        seen.add(id(it))
        members: list[tuple[object, object]] = []
        if isinstance(it, dict | UserDict):
            members = list(dict.items(it) if isinstance(it, dict) else it.items())
        elif isinstance(it, list | tuple | set):
            members = [("", item) for item in list(it)]
        if type(it).__module__.startswith("moto.") and (
            depth == 0 or not isinstance(it, BaseBackend)
        ):
            members += list(getattr(it, "__dict__", {}).items())
        for name, member in members:
            yield from values(member, f"{path}/{name}", seen, depth + 1)


def control(account: str, what: str) -> object:
    current.account = account
    if what == "contents":
        return [
            line
            for it in backends(account)
            for line in values(it, f"{type(it).__name__}/{it.region_name}", set(), 0)
        ]
    if what == "reset":
        for backend in backends(account):
            backend.reset()
        s3_backends.bucket_accounts.clear()
        requests[account].clear()
    return requests[account]


def serve(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
    method, path = environ["REQUEST_METHOD"], environ["PATH_INFO"]
    signature = environ.get("HTTP_AUTHORIZATION", "")
    if not signature and (asked := re.fullmatch(r"/accounts/(\d+)/(\w+)", path)):
        text = json.dumps(control(asked[1], asked[2])).encode()
        start("200 OK", [("Content-Length", str(len(text)))])
        return [text]
    key = re.search(r"Credential=(\d{12})/", signature)
    current.account = key[1] if key else ""
    if key:
        environ["HTTP_X_MOTO_ACCOUNT_ID"], action = (
            key[1],
            environ.get("HTTP_X_AMZ_TARGET", path),
        )
        if "urlencoded" in environ.get("CONTENT_TYPE", ""):
            body = environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))
            environ["wsgi.input"] = io.BytesIO(body)
            action = re.findall(r"(?:^|&)Action=(\w+)|$", body.decode())[0]
        is_read = method in ("GET", "HEAD") or (
            method == "POST" and bool(READ.search(str(action)))
        )
        requests[key[1]].append(
            (f"{method} {action} {environ['QUERY_STRING']}", not is_read)
        )
    answer: Iterable[bytes] = moto(environ, start)
    return answer


s3_backends.bucket_accounts = BucketOwners()  # type: ignore[assignment]
run_simple("127.0.0.1", 0, serve, threaded=True)
