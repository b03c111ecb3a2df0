"""As much of SQS's query protocol as a queue needs."""

from xml.sax.saxutils import escape

from flask import Flask, Response, request

from .cloud import Cloud
from .operations import Call


def application(cloud: Cloud) -> Flask:
    app = Flask(__name__)

    @app.post("/")
    def serve() -> Response:
        form = request.form.to_dict()
        action = form["Action"]
        is_write = not action.startswith(("Get", "List"))
        with cloud.lock:
            cloud.calls.append(Call(f"sqs/{action}", form, is_write=is_write))
            result = _answer(cloud.store.queues, action, form)
        if result is None:
            error = "<Code>AWS.SimpleQueueService.NonExistentQueue</Code>"
            return Response(
                f"<ErrorResponse><Error>{error}</Error></ErrorResponse>", 400
            )
        return Response(
            f"<{action}Response><{action}Result>{result}</{action}Result></{action}Response>"
        )

    return app


def _answer(
    queues: dict[str, dict[str, str]], action: str, form: dict[str, str]
) -> str | None:
    name = form.get("QueueName") or form["QueueUrl"].rpartition("/")[2]
    if action == "CreateQueue":
        queues.setdefault(name, {"QueueArn": f"yrn:yc:ymq:ru-central1:folder:{name}"})
    if name not in queues:
        return None
    for field, attribute in form.items():
        if field.startswith("Attribute.") and field.endswith(".Name"):
            queues[name][attribute] = form[field.replace(".Name", ".Value")]
    if action == "DeleteQueue":
        del queues[name]
    if action == "GetQueueAttributes":
        return "".join(
            f"<Attribute><Name>{key}</Name><Value>{escape(value)}</Value></Attribute>"
            for key, value in queues[name].items()
        )
    return f"<QueueUrl>{request.host_url}folder/queue/{name}</QueueUrl>"
