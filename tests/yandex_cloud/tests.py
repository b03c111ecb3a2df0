"""What the fake refuses. A run on the real provider would not notice if it accepted too much."""

import unittest
from collections.abc import Iterator
from contextlib import contextmanager

import jwt
from grpc import StatusCode

from . import api
from .api import Json, Refusal
from .cloud import Cloud
from .operations import Rule

NETWORKS = "vpc.v1.NetworkService"
BLUE = {"folder_id": "one", "name": "blue"}


class Refusals(unittest.TestCase):
    def setUp(self) -> None:
        self.cloud = Cloud()

    def call(self, method: str, request: Json, token: str = "t1.a.b") -> bytes:
        data = api.encode(api.method(method).input_type, request).SerializeToString()
        return self.cloud.call(method, data, f"Bearer {token}")

    def names(self, query: Json) -> list[str]:
        method = f"{NETWORKS}/List"
        answer = api.decode(api.method(method).output_type, self.call(method, query))
        return [network["name"] for network in answer.get("networks", [])]

    @contextmanager
    def refused(self, code: StatusCode) -> Iterator[None]:
        with self.assertRaises(Refusal) as caught:
            yield
        self.assertEqual(caught.exception.code, code)

    def test_a_name_is_unique_within_its_folder_and_a_filter_finds_it(self) -> None:
        for network in (BLUE, BLUE | {"folder_id": "two"}, BLUE | {"name": "red"}):
            self.call(f"{NETWORKS}/Create", network)
        with self.refused(StatusCode.ALREADY_EXISTS):
            self.call(f"{NETWORKS}/Create", BLUE)
        query = {"folder_id": "one", "filter": 'name = "blue"'}
        self.assertEqual(self.names(query), ["blue"])

    def test_a_running_create_that_does_not_show_has_taken_its_name(self) -> None:
        self.cloud.operations.rules.append(Rule("/Create", "Hold"))
        self.call(f"{NETWORKS}/Create", BLUE)
        self.assertEqual(self.names({}), ["blue"])
        self.cloud.store.shows_while_creating = False
        self.assertEqual(self.names({}), [])
        with self.refused(StatusCode.ALREADY_EXISTS):
            self.call(f"{NETWORKS}/Create", BLUE)
        self.cloud.operations.lift(0)
        self.assertEqual(self.names({}), ["blue"])

    def test_a_failed_or_refused_create_leaves_nothing(self) -> None:
        self.cloud.operations.rules += [
            Rule("/Create", "Fail", containing="blue", times=1, code=8),
            Rule("/Create", "Refuse", containing="blue", times=1, code=7),
        ]
        self.call(f"{NETWORKS}/Create", BLUE)
        with self.refused(StatusCode.PERMISSION_DENIED):
            self.call(f"{NETWORKS}/Create", BLUE)
        self.assertEqual([call.state for call in self.cloud.calls], ["Failed"] * 2)
        self.assertEqual(self.cloud.store.contents(), [])

    def test_a_jwt_must_be_signed_by_the_key_that_it_names(self) -> None:
        own, other = (self.cloud.directory.new_key(it, it) for it in ("own", "other"))
        claims = {"iss": "own", "aud": "https://iam.api.cloud.yandex.net/iam/v1/tokens"}

        def sign_in(key: Json) -> None:
            signed = jwt.encode(claims, key["private_key"], "PS256", {"kid": "own"})
            self.call("iam.v1.IamTokenService/Create", {"jwt": signed})

        sign_in(own)
        self.assertEqual(self.cloud.calls[-1].identity, "key:own")
        with self.refused(StatusCode.UNAUTHENTICATED):
            sign_in(other)
        with self.refused(StatusCode.UNAUTHENTICATED):
            self.call(f"{NETWORKS}/List", {}, token="")
