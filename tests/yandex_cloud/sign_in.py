"""Who a caller is: `token:TOKEN`, `oauth:TOKEN` or `key:SERVICE_ACCOUNT`."""

import jwt
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import rsa
from grpc import StatusCode

from .api import Json, Refusal


class Directory:
    def __init__(self) -> None:
        self._issued: dict[str, str] = {}
        self._keys: dict[str, tuple[str, rsa.RSAPublicKey]] = {}

    def new_key(self, key_id: str, account: str) -> Json:
        """An authorized key, as `yc iam key create` writes it."""
        private = rsa.generate_private_key(public_exponent=65537, key_size=2048)
        public = private.public_key()
        self._keys[key_id] = (account, public)
        return {
            "id": key_id,
            "service_account_id": account,
            "created_at": "2025-01-01T00:00:00Z",
            "key_algorithm": "RSA_2048",
            "public_key": public.public_bytes(
                pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo
            ).decode(),
            "private_key": private.private_bytes(
                pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption()
            ).decode(),
        }

    def applicant(self, request: Json) -> str:
        """Who asks for an IAM token."""
        if "jwt" not in request:
            token = request.get("yandex_passport_oauth_token", "")
            return self._admitted(f"oauth:{token}", token.split() == [token])
        try:
            key_id = jwt.get_unverified_header(request["jwt"])["kid"]
            account, key = self._keys[key_id]
            jwt.decode(
                request["jwt"],
                key,
                algorithms=["PS256"],
                issuer=account,
                audience="https://iam.api.cloud.yandex.net/iam/v1/tokens",
            )
        except (KeyError, jwt.PyJWTError) as error:
            message = f"the key is unknown, or its JWT is invalid: {error}"
            raise Refusal(StatusCode.UNAUTHENTICATED, message) from error
        return f"key:{account}"

    def issue(self, identity: str) -> str:
        token = f"t1.issued.{len(self._issued)}"
        self._issued[token] = identity
        return token

    def bearer(self, authorization: str) -> str:
        token = authorization.removeprefix("Bearer ")
        identity = self._issued.get(token, f"token:{token}")
        return self._admitted(identity, token.startswith("t1."))

    def _admitted(self, identity: str, is_well_formed: bool) -> str:
        if not is_well_formed:
            raise Refusal(StatusCode.UNAUTHENTICATED, "the token is invalid")
        return identity
