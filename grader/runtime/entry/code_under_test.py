"""The program of a sandboxed child that holds the code which another child's tests use."""

import builtins
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from ..boundary.code_side import connect_to_tests
from ..boundary.importing import forget_modules, serve_imports
from ..calls.session import seed_random
from ..errors.describe import describe_error
from ..messages import Loaded
from ..modules import install_modules
from ..schemas import Error
from ..testing.messages import ServeCode, decode_request
from ..wire_format import encode_message


def serve(receive: Callable[[], bytes], send: Callable[[bytes], None]) -> None:
    request = ServeCode(**decode_request(receive()))
    # The editor offers these two, so a submission that still calls them must load.
    vars(builtins).update(plot=lambda *_, **__: None, display=print)
    forget_modules(request.modules)
    seed_random(0)
    if request.required_names is not None:
        send(encode_message(_load(request.code, request.required_names)))
        return
    describe = partial(_describe, code=request.code) if request.details else None
    connection = connect_to_tests(describe, request.guarded, receive, send)
    serve_imports(connection, request.code)
    connection.serve()


def _load(code: Mapping[str, str], required_names: Mapping[str, Sequence[str]]) -> Loaded:
    """Compiles every file and imports the required modules, to find out why tests could not."""
    install_modules(code)
    try:
        for path, source in code.items():
            compile(source, path, "exec", dont_inherit=True)
        modules = {
            __import__(x, fromlist=names or ["__name__"]): names
            for x, names in required_names.items()
        }
    except BaseException as exception:
        return Loaded(_describe(exception, code), [])
    return Loaded(
        None, [x for module in modules for x in modules[module] if not hasattr(module, x)]
    )


def _describe(exception: BaseException, code: Mapping[str, str]) -> Error:
    return describe_error(exception, code, next(iter(code)))
