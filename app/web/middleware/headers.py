"""Adds the cookie, and any default header that a response has not set itself."""

import secrets

from starlette.types import ASGIApp, Message, Receive, Scope, Send

CONTENT_POLICY = (
    "default-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

DEFAULT_HEADERS = {
    # Cross-origin isolation enables SharedArrayBuffer, which Stop uses to interrupt Python.
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    # With "no-referrer", browsers would blank the Origin header that the CSRF check reads.
    "referrer-policy": "same-origin",
    "cache-control": "private, no-cache",
}

# Back shows even a "no-cache" copy without asking, though it may be stale or someone else's.
NEVER_CACHED = (b"text/html", b"application/json")


class DefaultHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        state = scope.setdefault("state", {})
        # The editor adds a <style> element, which the content policy allows only with this nonce.
        nonce = state["style_nonce"] = secrets.token_urlsafe(12)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                to_add = {
                    **DEFAULT_HEADERS,
                    "content-security-policy": CONTENT_POLICY.format(nonce=nonce),
                }
                headers = list(message.get("headers", ()))
                if dict(headers).get(b"content-type", b"").startswith(NEVER_CACHED):
                    to_add["cache-control"] = "no-store"
                for name, _ in headers:
                    to_add.pop(name.decode(), None)
                if "set_cookie" in state:
                    to_add["set-cookie"] = state["set_cookie"]
                headers += [(name.encode(), value.encode()) for name, value in to_add.items()]
                message["headers"] = headers
            await send(message)

        return await self.app(scope, receive, send_with_headers)
