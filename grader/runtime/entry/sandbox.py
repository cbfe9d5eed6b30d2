"""The program of a sandboxed child: it answers calls to one module, or runs a page's cells.

`runtime.messages` defines what the child receives and sends.
"""

import os
import sys
from collections.abc import Callable

from ..calls.arguments import pack_arguments
from ..calls.session import SUBMISSION, UNBATCHED_PIECES, Session, seed_random
from ..cells.runner import Notebook
from ..messages import (
    MODULE,
    Call,
    CallBack,
    CallBackResult,
    CellEvent,
    CellFinished,
    Loaded,
    LoadModule,
    MakeCall,
    MemoryExhausted,
    Message,
    ProgramEnded,
    ProgramOutput,
    Request,
    RunCells,
    RunProgram,
    TextPrinted,
    TryCandidate,
)
from ..modules import install_modules
from ..programs.run import find_syntax_error, run_program
from ..wire_format import decode_request, encode_message, encode_request

Receive = Callable[[], Request]
Send = Callable[[Message], None]

WARM_UP_SOURCE = """
import math
from collections import Counter

def f(rows):
    order = sorted(range(len(rows)), key=lambda i: math.sqrt(rows[i][0]))
    return Counter(str(rows[i][1]) for i in order[:9]).most_common(1)
"""
WARM_UP_ARGUMENTS = pack_arguments(([[n / 2, n / 3] for n in range(100)],), {})


def serve(receive_bytes: Callable[[], bytes], send_bytes: Callable[[bytes], None]) -> None:
    """Serves the grader. The first request decides whether this child runs a module or cells."""

    def receive() -> Request:
        return decode_request(receive_bytes())

    def send(message: Message) -> None:
        send_bytes(encode_message(message))

    _warm_up()
    # Freed when memory runs out, so that there is enough to report it.
    reserve = bytes(4 << 20)
    try:
        match receive():
            case LoadModule() as request:
                _answer_calls(request, receive, send)
            case RunCells() as request:
                _run_cells(request, send)
            case RunProgram() as request:
                _run_program(request, send)
            case TryCandidate() as request:
                _try_candidates(request, receive, send)
    except MemoryError:
        del reserve
        send(MemoryExhausted())


def _warm_up() -> None:
    """Answers one dummy call, before any request is waiting.

    A forked process is slow until it has its own copy of the memory pages that it writes to.
    """
    session = Session({SUBMISSION: WARM_UP_SOURCE}, SUBMISSION)
    session.load()
    call = Call(MODULE, "f", "value", WARM_UP_ARGUMENTS)
    decode_request(encode_request(LoadModule({}, "", [], [], False)))
    decode_request(encode_request(MakeCall(call, None)))
    encode_message(Loaded(None, []))
    encode_message(session.reply(call))


def _answer_calls(module: LoadModule, receive: Receive, send: Send) -> None:
    def on_print(text: str) -> None:
        # Sent at once, since the call may never end.
        send(TextPrinted(text))

    def call_back(message: CallBack) -> CallBackResult:
        send(message)
        result = answer_calls()
        assert isinstance(result, CallBackResult)
        return result

    def answer_calls() -> Request:
        while isinstance(request := receive(), MakeCall):
            if request.seed is not None:
                session.start_case(request.seed)
            send(session.reply(request.call, call_back))
        return request

    session = Session(module.files, module.main_file, on_print if module.capture_output else None)
    session.object_classes = module.object_classes
    error = session.load(run=bool(module.required_names))
    send(Loaded(error, session.missing_names(module.required_names)))
    answer_calls()


def _run_program(request: RunProgram, send: Send) -> None:
    files, main_file = request.files, request.main_file
    if request.check_syntax:
        send(Loaded(error := find_syntax_error(files, main_file), []))
        if error:
            return
    # The same code then gets the same verdict, and the same numbers as the solution.
    seed_random(0)
    unbatched = UNBATCHED_PIECES if request.shown else 0
    error = run_program(
        files, main_file, request.stdin, lambda x: send(ProgramOutput(x)), unbatched
    )
    send(ProgramEnded(error))


def _try_candidates(request: Request, receive: Receive, send: Send) -> None:
    # Imported late, since few children need it and each import makes a fork slower.
    from ..calls.candidates import try_candidate

    while isinstance(request, TryCandidate):
        send(try_candidate(request))
        request = receive()


def _run_cells(request: RunCells, send: Send) -> None:
    stdin = list(request.stdin)

    def read_line(prompt: str) -> str:
        if not stdin:
            raise EOFError("EOF when reading a line")
        return stdin.pop(0)

    # Without a new seed, every child would inherit the same random state from the fork server.
    seed_random(int.from_bytes(os.urandom(4)) if request.seed is None else request.seed)
    if request.modules:
        install_modules(request.modules)
    # As in the browser, a cell can import a module from its folder.
    sys.path.append("")
    notebook = Notebook(lambda event: send(CellEvent(event)), read_line)
    for number, (name, source, sliders) in enumerate(request.cells, 1):
        if request.cell_seeds and name in request.cell_seeds:
            notebook.seed(request.cell_seeds[name])
        if request.trace and number == len(request.cells):
            # Imported late, since few children need it and each import makes a fork slower.
            from ..stepper import tracing

            send(CellEvent({"type": "trace", **tracing.trace(notebook, source, name, sliders)}))
        else:
            notebook.run(source, name, sliders)
        send(CellFinished())


# Python specialises code as it first runs it, by writing to it. Done here, in the fork server, that
# saves each child from copying about a hundred pages.
for _ in range(20):
    _warm_up()
