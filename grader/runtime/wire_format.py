"""Encodes and decodes the `messages`. No other module knows their format.

Requests come from the grader, which is trusted, so they are pickled. A child runs the learner's
code, so anything it sends may be forged. Its messages are never unpickled: each is a tag byte
followed by text, and `decode_message` validates it. `calls.codec` encodes a value inside a message.
"""

import builtins
import json
import pickle
from collections.abc import Mapping
from typing import Any

from . import messages
from .calls.arguments import arguments_as_text
from .cells.output import printable
from .messages import (
    Call,
    CallBack,
    CasesAnswered,
    CellEvent,
    CellFinished,
    Loaded,
    MakeCall,
    MemoryExhausted,
    Message,
    ProgramEnded,
    ProgramOutput,
    Raised,
    Reply,
    Request,
    Returned,
    TextPrinted,
    UnusableValue,
)
from .programs.transcript import PIECE_KINDS, Piece
from .schemas import Error, Event, Frame


class InvalidMessage(ValueError):
    """The child sent something that the runtime would never send."""


def encode_request(request: Request) -> bytes:
    # Only built-in types are pickled, since the runtime has a different name in the child.
    if isinstance(request, MakeCall):
        return pickle.dumps(("MakeCall", request.seed, *request.call))
    return pickle.dumps((type(request).__name__, *vars(request).values()))


def decode_request(data: bytes) -> Request:
    """Decodes a request in the child. This unpickles, so never give it what a child sent."""
    name, *fields = pickle.loads(data)
    if name == "MakeCall":
        return MakeCall(Call(*fields[1:]), seed=fields[0])
    request: Request = getattr(messages, name)(*fields)
    return request


def encode_message(message: Message) -> bytes:
    match message:
        case Returned():
            tag, text = b"v", message.encoded
        case Raised():
            tag, text = b"x", json.dumps([message.builtin_class, message.error])
        case UnusableValue():
            tag, text = b"u", message.reason
        case CallBack():
            tag, text = b"c", message.encoded
        case Loaded():
            tag, text = b"l", json.dumps([message.error, message.missing_names])
        case TextPrinted():
            tag, text = b"o", message.text
        case CellEvent():
            tag, text = b"e", json.dumps(message.event)
        case CellFinished():
            tag, text = b"d", ""
        case ProgramOutput():
            tag, text = b"P", json.dumps(message.pieces, ensure_ascii=False)
        case ProgramEnded():
            tag, text = b"E", json.dumps(message.error)
        case CasesAnswered():
            tag, text = b"a", json.dumps([message.replies, message.lines_run])
        case MemoryExhausted():
            tag, text = b"m", ""
    return tag + text.encode(errors="replace")


def decode_message(data: bytes) -> Message:
    """Decodes and validates untrusted bytes from a child. Raises InvalidMessage."""
    try:
        return _decode(data[:1], data[1:].decode(errors="replace"))
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise InvalidMessage from error


def decode_reply(data: bytes) -> Reply:
    """Decodes a message that must be the answer to a call. Raises InvalidMessage."""
    message = decode_message(data)
    if not isinstance(message, Reply):
        raise InvalidMessage
    return message


def reply_size(reply: Reply) -> int:
    """Returns the number of characters that a reply holds, for limits on memory."""
    return len(reply.encoded) if isinstance(reply, Returned) else len(encode_message(reply))


def step_to_json(call: Call, reply: Reply) -> dict[str, Any]:
    """Converts a call and its reply to JSON data, for an example that the browser replays."""
    return {
        "target": call.target,
        "name": call.name,
        "want": call.query,
        "arguments": arguments_as_text(call.arguments),
        "typed": call.typed,
        "reply": encode_message(reply).decode(),
    }


def step_from_json(data: Mapping[str, Any]) -> tuple[Call, Reply]:
    """Returns the call and the reply that `step_to_json` converted."""
    arguments = data["arguments"].encode()
    call = Call(data["target"], data["name"], data["want"], arguments, data["typed"])
    return call, decode_reply(data["reply"].encode())


def _decode(tag: bytes, text: str) -> Message:
    match tag:
        case b"v":
            return Returned(text)
        case b"x":
            name, error = json.loads(text)
            if isinstance(vars(builtins).get(name), type):
                return Raised(name, validate_error(error))
        case b"u":
            return UnusableValue(_validate_text(text, 100))
        case b"c":
            return CallBack(text)
        case b"l":
            error, missing = json.loads(text)
            if isinstance(missing, list) and all(isinstance(name, str) for name in missing):
                return Loaded(validate_error(error) if error else None, missing)
        case b"o":
            return TextPrinted(text)
        case b"e":
            return CellEvent(_decode_event(text))
        case b"d" if not text:
            return CellFinished()
        case b"P":
            return ProgramOutput([_validate_piece(*each) for each in json.loads(text)])
        case b"E":
            error = json.loads(text)
            return ProgramEnded(validate_error(error) if error else None)
        case b"a":
            cases, lines = json.loads(text)
            replies = [[str(reply) for reply in case] for case in cases]
            return CasesAnswered(replies, [(str(path), int(line)) for path, line in lines])
        case b"m" if not text:
            return MemoryExhausted()
    raise ValueError


def _decode_event(text: str) -> Event:
    event = json.loads(text, parse_constant=lambda _: None)
    # This raises for a lone surrogate or a number too large for a float. The server could not
    # pass either on to the page.
    json.dumps(event, ensure_ascii=False, allow_nan=False).encode()
    if not isinstance(event, dict) or "type" not in event:
        raise ValueError
    return event


def _validate_piece(kind: Any, text: Any) -> Piece:
    if kind not in PIECE_KINDS or not text:
        raise ValueError
    return kind, _validate_text(text, len(text))


def validate_error(data: Any) -> Error:
    """Returns a copy of an error with only the known keys, and every field of limited size."""
    frames = [
        Frame(
            file=_validate_text(frame["file"], 100),
            line=_validate_line(frame["line"]),
            function=_validate_text(frame["function"], 100),
            code=_validate_text(frame["code"], 400),
        )
        for frame in data["frames"][:12]
    ]
    return Error(
        kind=_validate_text(data["kind"], 100),
        message=_validate_text(data["message"], 2_100),
        line=None if data["line"] is None else _validate_line(data["line"]),
        frames=frames,
        explanation=_validate_text(data["explanation"], 1_000),
    )


def _validate_text(value: Any, max_length: int) -> str:
    if not isinstance(value, str):
        raise TypeError
    return printable(value[:max_length])


def _validate_line(value: Any) -> int:
    return max(1, min(int(value), 10**6))
