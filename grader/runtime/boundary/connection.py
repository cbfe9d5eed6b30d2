"""Sends requests to the other process, and answers its requests while waiting for the reply.

A message is the JSON array `[kind, body, notices, changed, unused]`:

    kind, body   "request" and (operation, *arguments); "return" and a value; "raise" and an
                 exception
    notices      operations that need no reply, such as printing, to be done before the body
    changed      `[key, content]` for each shared container that the sender has changed
    unused       the keys of the shared containers that the sender no longer holds
"""

import json
import sys
from collections.abc import Callable
from threading import RLock
from typing import Any, NoReturn

from ..exact import codec
from .operations import Operations
from .operators import Guard
from .wire import Wire

FRAMES_PER_REQUEST = 6
FRAMES_FOR_VALUES = 3000

# Bound now, because tests may patch these modules.
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_from_json = json.JSONDecoder().decode
_get_limit, _set_limit = sys.getrecursionlimit, sys.setrecursionlimit

Operation = tuple[Any, ...]
"""A name in `Connection.operations`, followed by arguments."""


class Connection:
    """One process's end of the conversation.

    `abort` must end the process. It is called if a message is invalid or cannot be made, since the
    two sides then disagree about what they share. An exception would not do: a test could catch it.
    """

    def __init__(
        self,
        send: Callable[[bytes], None],
        receive: Callable[[], bytes],
        abort: Callable[[BaseException], NoReturn],
        guarded: bool,
        guard: Guard | None = None,
    ) -> None:
        self.guarded, self.guard = guarded, guard or Guard()
        self.wire = Wire(self)
        self.busy = False
        """True while a message is encoded or decoded, when no request can be made."""
        self.notices: list[Operation] = []
        self.before_send: Callable[[], None] = lambda: None
        self.before_raise: Callable[[BaseException], None] = lambda _: None
        basic = Operations(self)
        self.operations: dict[str, Callable[..., Any]] = {
            name: getattr(basic, name) for name in vars(Operations) if not name.startswith("_")
        }
        self._send_bytes, self._receive_bytes, self._abort = send, receive, abort
        self._lock = RLock()

    def request(self, *operation: Any) -> Any:
        """Has the other process do an operation. Returns its result, or raises its exception."""
        if self.busy:
            raise RuntimeError("a proxy cannot be used while a value is being copied")
        # Recursion through callbacks can then go as deep as it would in one process.
        _set_limit(_get_limit() + FRAMES_PER_REQUEST)
        try:
            with self._lock:
                self._send("request", operation)
                kind, body = self.serve()
        finally:
            _set_limit(_get_limit() - FRAMES_PER_REQUEST)
        if kind == "raise":
            raise body
        return body

    def serve(self) -> tuple[str, Any]:
        """Answers requests until a reply comes, and returns that reply's kind and body."""
        while True:
            kind, body, notices = self._receive()
            try:
                for name, *arguments in notices:
                    self.operations[name](*arguments)
                if kind != "request":
                    return kind, body
                kind, body = "return", self.operations[body[0]](*body[1:])
            except BaseException as exception:
                if kind != "request":
                    raise
                self.before_raise(exception)
                kind, body = "raise", exception
            self._send(kind, body)

    def _send(self, kind: str, body: Any) -> None:
        self.before_send()
        self._send_bytes(self._convert(self._encode, kind, body))

    def _receive(self) -> tuple[str, Any, Any]:
        message: tuple[str, Any, Any] = self._convert(self._decode, self._receive_bytes())
        return message

    def _convert(self, convert: Callable[..., Any], *arguments: Any) -> Any:
        _set_limit(_get_limit() + FRAMES_FOR_VALUES)
        self.busy = True
        try:
            return convert(*arguments)
        except BaseException as error:
            self._abort(error)
        finally:
            self.busy = False
            _set_limit(_get_limit() - FRAMES_FOR_VALUES)

    def _encode(self, kind: str, body: Any) -> bytes:
        wire, notices, self.notices = self.wire, tuple(self.notices), []
        changed_keys = wire.shared.take_changed()
        message = [kind, wire.encode(body), wire.encode(notices) if notices else None]
        changed = [
            [key, wire.encode_parts(*tagged)]
            for key in changed_keys
            if (tagged := codec.split(wire.shared[key]))
        ]
        return _to_json([*message, changed, wire.shared.take_unused()]).encode()

    def _decode(self, data: bytes) -> tuple[str, Any, Any]:
        wire = self.wire
        kind, body, notices, changed, unused = _from_json(data.decode())
        body, notices = wire.decode(body), wire.decode(notices) or ()
        for key, content in changed:
            wire.shared.refill(key, wire.decode(content))
        for key in unused:
            wire.shared.forget(key)
        # Otherwise a forged message would become an ordinary error, which a test might expect.
        if type(notices) is not tuple or (kind == "raise" and not isinstance(body, BaseException)):
            raise ValueError("the message is not valid")
        return kind, body, notices
