"""Types and size limits for requests, and the class for JSON responses."""

import json
from typing import Annotated, Any

from fastapi import HTTPException, Path
from pydantic import AfterValidator, Field
from starlette.responses import JSONResponse

MAX_CODE_BYTES = 200_000
MAX_BODY_BYTES = 6 * MAX_CODE_BYTES + 10_000
"""JSON can use six bytes for one byte of code. A route may set its own `max_body_size`."""

TOO_MUCH_CODE = f"This is too large: code may be at most {MAX_CODE_BYTES // 1000} kB."


def validate_code(code: str) -> str:
    """Returns the code if it is valid Unicode and within the size limit."""
    try:
        size = len(code.encode())
    except UnicodeEncodeError as error:
        line = code.count("\n", 0, error.start) + 1
        raise ValueError(f"line {line} has an invalid character; type it again") from None
    if size > MAX_CODE_BYTES:
        raise HTTPException(413, TOO_MUCH_CODE)
    return code


Code = Annotated[str, AfterValidator(validate_code)]
Key = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]
MAX_INTEGER = 2**31 - 1
RowId = Annotated[int, Path(ge=1, le=MAX_INTEGER)]


class AsciiJSON(JSONResponse):
    """A JSON response escaped to ASCII, because a learner's output may not be valid Unicode."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content, separators=(",", ":")).encode()
