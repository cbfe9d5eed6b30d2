"""A strict OpenID Connect provider on loopback, which a test can make misbehave."""

import hashlib
import json
import secrets
import threading
import time
from base64 import b64decode, urlsafe_b64encode
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import ECKey

CLIENT_ID, CLIENT_SECRET = "etude", "a secret+with/odd:characters"
DISCOVERY = "/.well-known/openid-configuration"


def new_key(kid=None):
    return ECKey.generate_key("P-256", {"kid": kid or secrets.token_hex(4)})


class MockProvider:
    def __init__(self, url):
        self.url, self.key = url, new_key()
        self.configuration = {
            "issuer": url,
            "authorization_endpoint": f"{url}/authorize",
            "token_endpoint": f"{url}/token",
            "userinfo_endpoint": f"{url}/userinfo",
            "jwks_uri": f"{url}/keys",
            "id_token_signing_alg_values_supported": ["ES256"],
            "token_endpoint_auth_methods_supported": ["client_secret_basic"],
        }
        self.claims = {}
        """Added to each ID token, over the right ones. None removes a claim."""
        self.sign = lambda claims: jwt.encode(
            {"alg": "ES256", "kid": self.key.kid}, claims, self.key
        )
        self.replies = {}
        """A (status, body) to give in place of the real reply, by path."""
        self.awake = threading.Event()
        self.awake.set()
        self.grants, self.userinfo, self.id_tokens = {}, {}, []

    @property
    def settings(self):
        client = {"oidc_client_id": CLIENT_ID, "oidc_client_secret": CLIENT_SECRET}
        return {"oidc_issuer": self.url, **client}

    def authorize(self, url, person):
        """Signs `person` in, and returns the address to which the browser is sent back."""
        assert url.startswith(f"{self.url}/authorize?")
        self.asked = asked = dict(parse_qsl(urlsplit(url).query))
        assert (asked["client_id"], asked["response_type"]) == (CLIENT_ID, "code")
        assert asked["code_challenge_method"] == "S256"
        assert {"openid", "email"} <= set(asked["scope"].split())
        code = secrets.token_hex()
        self.grants[code] = asked, person
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def answer(self, path, authorization, form):
        self.awake.wait()
        if path in self.replies:
            return self.replies[path]
        if path == DISCOVERY:
            return 200, self.configuration
        if path == "/keys":
            return 200, {"keys": [self.key.as_dict(private=False)]}
        if path == "/token":
            return self.issue_token(authorization, form)
        if path == "/userinfo" and authorization in self.userinfo:
            return 200, self.userinfo[authorization]
        return 404, {}

    def issue_token(self, authorization, form):
        if "client_secret_basic" in self.configuration["token_endpoint_auth_methods_supported"]:
            basic = b64decode(authorization.removeprefix("Basic ")).decode()
            client = [unquote(part) for part in basic.split(":")]
        else:
            client = [form.get("client_id"), form.get("client_secret")]
        if client != [CLIENT_ID, CLIENT_SECRET]:
            return 401, {"error": "invalid_client"}
        asked, person = self.grants.pop(form["code"], (None, None))
        digest = hashlib.sha256(form["code_verifier"].encode()).digest()
        proof = urlsafe_b64encode(digest).decode().rstrip("="), form["redirect_uri"]
        if not asked or proof != (asked["code_challenge"], asked["redirect_uri"]):
            return 400, {"error": "invalid_grant"}
        now, access_token = int(time.time()), secrets.token_hex()
        claims = {"iss": self.url, "aud": CLIENT_ID, "iat": now, "exp": now + 60}
        claims |= {"sub": person["sub"], "nonce": asked["nonce"], **self.claims}
        self.id_tokens.append(self.sign({k: v for k, v in claims.items() if v is not None}))
        self.userinfo[f"Bearer {access_token}"] = person
        token = {"token_type": "Bearer", "access_token": access_token}
        return 200, {**token, "id_token": self.id_tokens[-1]}


class ProviderHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()))
        status, body = self.server.provider.answer(self.path, self.headers["Authorization"], form)
        with suppress(ConnectionError):  # The client has given up.
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    do_POST = do_GET

    def log_message(self, *args):
        pass


@contextmanager
def mock_provider():
    """Yields a running provider. Its `stop` closes its port."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), ProviderHandler)
    provider = server.provider = MockProvider(f"http://127.0.0.1:{server.server_port}")
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

    def stop():
        provider.awake.set()
        server.shutdown()
        server.server_close()

    provider.stop = stop
    try:
        yield provider
    finally:
        stop()
