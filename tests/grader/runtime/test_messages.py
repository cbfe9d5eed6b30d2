import json
import pickle
from collections import Counter
from typing import get_args

import pytest

from grader.runtime.calls.arguments import pack_arguments, unpack_arguments
from grader.runtime.calls.codec import Handle, NotPlain
from grader.runtime.messages import (
    MODULE,
    Call,
    CallBack,
    CallBackResult,
    CasesAnswered,
    CellEvent,
    CellFinished,
    Loaded,
    LoadModule,
    MakeCall,
    MemoryExhausted,
    Message,
    ProgramEnded,
    ProgramOutput,
    Raised,
    Reply,
    Request,
    Returned,
    RunCells,
    RunProgram,
    TextPrinted,
    TryCandidate,
    UnusableValue,
)
from grader.runtime.wire_format import (
    InvalidMessage,
    decode_message,
    decode_reply,
    decode_request,
    encode_message,
    encode_request,
    step_from_json,
    step_to_json,
)

FRAME = {"file": "submission.py", "line": 2, "function": "mean", "code": "return 1 / 0"}
ERROR = {"kind": "Empty", "message": "né", "line": 2, "frames": [FRAME], "explanation": ""}
CALL = Call(MODULE, "mean", "value", pack_arguments(([1, 2.5],), {"strict": True}))
REQUESTS = [
    RunProgram({"main.py": "input()"}, "main.py", "1\n", True, False),
    TryCandidate({"a.py": "x = 1"}, ["a.py"], "a.py", True, [], 0.5, [(7, 0.1, [])], False),
    LoadModule({"a.py": "def mean(xs): ..."}, "a.py", ["mean"], ["Bag"], capture_output=True),
    MakeCall(CALL, seed=0),
    CallBackResult(b"", raised=("KeyError", "a")),
    MakeCall(Call("1", "count", "attribute", pack_arguments((), {})), seed=None),
    RunCells([("cell 1", "slider('k', 1, 9)", {"k": 4})], ["Ada"], seed=7, trace=False),
]
MESSAGES = [
    ProgramOutput([("prompt", "Name? "), ("typed", "Zoë\n")]),
    ProgramEnded(None),
    CasesAnswered([["v1"], []], [("a.py", 1)]),
    Returned('[1,"é"]'),
    Raised("ValueError", ERROR),
    CallBack("[]"),
    UnusableValue("it is too large"),
    Loaded(None, ["mean"]),
    Loaded(ERROR | {"line": None, "frames": []}, []),
    TextPrinted("🦔\n"),
    TextPrinted(""),
    CellEvent({"type": "value", "text": "8"}),
    CellFinished(),
    MemoryExhausted(),
]


def type_name(value):
    return type(value).__name__


def test_the_samples_cover_every_type():
    assert set(map(type, REQUESTS)) == set(get_args(Request))
    assert set(map(type, MESSAGES)) == set(get_args(Message))


@pytest.mark.parametrize("sent", REQUESTS, ids=type_name)
def test_a_request_survives_a_round_trip(sent):
    assert decode_request(encode_request(sent)) == sent


@pytest.mark.parametrize("sent", REQUESTS, ids=type_name)
def test_a_request_does_not_name_this_module_which_the_child_imports_by_another_name(sent):
    assert b"runtime.messages" not in encode_request(sent)


@pytest.mark.parametrize("message", MESSAGES, ids=type_name)
def test_a_message_survives_a_round_trip(message):
    assert decode_message(encode_message(message)) == message


@pytest.mark.parametrize("message", MESSAGES, ids=type_name)
def test_only_a_reply_is_accepted_as_the_answer_to_a_call(message):
    if isinstance(message, Reply):
        assert decode_reply(encode_message(message)) == message
    else:
        with pytest.raises(InvalidMessage):
            decode_reply(encode_message(message))


def raised_with(**fields):
    return encode_message(Raised("ValueError", ERROR | fields))


INVALID = {
    "empty": b"",
    "unknown tag": b"?1",
    "a pickle": pickle.dumps(Returned("1")),
    "cut short": raised_with()[:-1],
    "nested too deeply": b"x" + b"[" * 100_000,
    "not a built-in class": encode_message(Raised("Empty", ERROR)),
    "a built-in function": encode_message(Raised("print", ERROR)),
    "a class name that is not text": encode_message(Raised([], ERROR)),
    "an error with no fields": encode_message(Raised("ValueError", {})),
    "an error that is not an object": encode_message(Raised("ValueError", "no")),
    "a message that is not text": raised_with(message=["no"]),
    "a line that is not a number": raised_with(line="two"),
    "an infinite line": raised_with(line=float("inf")),
    "frames that are not a list": raised_with(frames={"line": 1}),
    "a frame with no fields": raised_with(frames=[{}]),
    "missing names that are not a list": encode_message(Loaded(None, "mean")),
    "a missing name that is not text": encode_message(Loaded(None, [1])),
    "an event with no type": encode_message(CellEvent({"text": "8"})),
    "an event that is not an object": encode_message(CellEvent(["type"])),
    "an event with a lone surrogate": encode_message(CellEvent({"type": "\ud800"})),
    "an event with too large a number": b'e{"type": "value", "x": 1e999}',
    "text after CellFinished": encode_message(CellFinished()) + b"1",
    "text after MemoryExhausted": encode_message(MemoryExhausted()) + b"1",
}


@pytest.mark.parametrize("data", INVALID.values(), ids=INVALID)
def test_an_invalid_message_is_refused(data):
    with pytest.raises(InvalidMessage):
        decode_message(data)


def test_an_error_is_limited_in_size_and_loses_unknown_keys():
    frames = [FRAME | {"line": -5, "code": "x" * 9999}] * 99
    error = decode_reply(raised_with(message="x" * 9999, line=10**9, frames=frames, score=1)).error
    assert error == ERROR | {
        "message": "x" * 2100,
        "line": 10**6,
        "frames": [FRAME | {"line": 1, "code": "x" * 400}] * 12,
    }


def test_printed_text_that_is_not_valid_unicode_is_replaced():
    assert decode_message(encode_message(TextPrinted("a\ud800"))) == TextPrinted("a?")
    assert decode_message(encode_message(TextPrinted("a")) + b"\xff") == TextPrinted("a\ufffd")


def test_nan_in_an_event_becomes_none():
    sent = CellEvent({"type": "chart", "y": [float("nan")]})
    assert decode_message(encode_message(sent)) == CellEvent({"type": "chart", "y": [None]})


def test_arguments_arrive_as_plain_data():
    assert unpack_arguments(CALL.arguments) == (([1, 2.5],), {"strict": True})
    [counts], _ = unpack_arguments(pack_arguments((Counter("aa"),), {}))
    assert (type(counts), counts) == (dict, {"a": 2})


def test_an_object_can_be_an_argument_only_through_a_handle():
    tally = object()
    packed = pack_arguments((), {"other": tally}, lambda _: Handle("1", "Tally"))
    assert unpack_arguments(packed, {Handle("1", "Tally"): tally}.get) == ((), {"other": tally})
    with pytest.raises(NotPlain):
        pack_arguments((tally,), {})


@pytest.mark.parametrize("argument", [(1, b"a", {2}), Handle("1", "Tally")], ids=type_name)
def test_a_recorded_step_survives_a_round_trip_through_json(argument):
    sent = Call("2", "merge", "raised", pack_arguments((argument,), {"k": 3}))
    text = json.dumps(step_to_json(sent, Raised("ValueError", ERROR)))
    call, reply = step_from_json(json.loads(text))
    assert (call.target, call.name, call.query) == ("2", "merge", "raised")
    assert unpack_arguments(call.arguments) == ((argument,), {"k": 3})
    assert reply == Raised("ValueError", ERROR)
