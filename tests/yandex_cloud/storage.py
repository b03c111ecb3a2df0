"""As much of S3 as a plain bucket and its objects need. A bucket shows in the gRPC API too."""

from hashlib import md5
from xml.sax.saxutils import escape

from flask import Flask, Response, request

from .api import Refusal
from .cloud import Cloud
from .operations import Call

BUCKETS = "storage.v1.BucketService"
# How a bucket says that it has no such setting. For any other it answers with an empty document.
UNSET = {
    "policy": "NoSuchBucketPolicy",
    "cors": "NoSuchCORSConfiguration",
    "website": "NoSuchWebsiteConfiguration",
    "object-lock": "ObjectLockConfigurationNotFoundError",
    "lifecycle": "NoSuchLifecycleConfiguration",
    "encryption": "ServerSideEncryptionConfigurationNotFoundError",
}


def application(cloud: Cloud) -> Flask:
    app, methods = Flask(__name__), ["GET", "HEAD", "PUT", "DELETE"]

    @app.route("/", methods=methods)
    @app.route("/<path:key>", methods=methods)
    def serve(key: str = "") -> Response:
        bucket, is_ours, _port = request.host.partition(".127.0.0.1:")
        if not is_ours:
            return _error(403, "AccessDenied")
        is_write = request.method in ("PUT", "DELETE")
        asked = {"url": request.url}
        with cloud.lock:
            cloud.calls.append(Call(f"s3/{request.method}", asked, is_write=is_write))
            try:
                return _answer(cloud, bucket, key)
            except Refusal:
                is_create = request.method == "PUT" and not key and not request.args
                if is_create:
                    return _error(409, "BucketAlreadyExists")
                return _error(404, "NoSuchBucket")

    return app


def _answer(cloud: Cloud, name: str, key: str) -> Response:
    verb, setting = request.method, next(iter(request.args), None)
    if (verb, key, setting) == ("PUT", "", None):
        cloud.store.add(BUCKETS, {"name": name})
        return Response()
    bucket = cloud.store.find(BUCKETS, {"name": name})
    objects = bucket.parts["objects"]
    if key and verb == "PUT" and not setting:
        tag = md5(request.get_data(), usedforsecurity=False).hexdigest()
        objects[key] = {"ETag": f'"{tag}"', "Content-Type": request.content_type}
    if key and key not in objects:
        return _error(404, "NoSuchKey")
    if key and verb == "DELETE" and setting in (None, "versionId"):
        del objects[key]
    elif key and not setting:
        return Response(headers={name: it for name, it in objects[key].items() if it})
    elif verb == "DELETE" and not setting:
        if objects:
            return _error(409, "BucketNotEmpty")
        cloud.store.remove(bucket)
    elif verb == "GET" and ("versions" in request.args):
        keys = [it for it in objects if it.startswith(request.args.get("prefix", ""))]
        versions = (
            f"<Version><Key>{escape(it)}</Key><VersionId>null</VersionId></Version>"
            for it in keys
        )
        return Response(f"<ListVersionsResult>{''.join(versions)}</ListVersionsResult>")
    elif verb == "GET" and setting in UNSET:
        return _error(404, UNSET[setting])
    return Response("<Empty/>" if verb == "GET" else "")


def _error(status: int, code: str) -> Response:
    return Response(f"<Error><Code>{code}</Code></Error>", status)
