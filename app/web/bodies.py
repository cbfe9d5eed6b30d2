"""Types and size limits for requests, and the class for JSON responses."""

import json
from typing import Annotated, Any, Self

from fastapi import HTTPException, Path
from pydantic import AfterValidator, BaseModel, Field, model_validator
from starlette.responses import JSONResponse

from app.grading.submitted_files import MAX_CODE_BYTES, TOO_MUCH_CODE
from app.grading.uploads import MAX_UPLOAD_BYTES
from grader.exercise import Files

MAX_BODY_BYTES = 6 * MAX_CODE_BYTES + 50_000
"""JSON can use six bytes for one byte of code. A route may set its own `max_body_size`."""
MAX_UPLOAD_BODY_BYTES = MAX_UPLOAD_BYTES + 50_000
"""Leaves room for the names and headers of the files."""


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


class CodeOrFiles(BaseModel):
    """A learner's code: either the text of one file, or several files."""

    code: Code | None = Field(None, description="The exercise's only file, or its main one.")
    files: dict[str, Code] | None = Field(None, description="The text of each file, by its path.")

    @model_validator(mode="after")
    def validate_one_is_given(self) -> Self:
        if (self.code is None) == (self.files is None):
            raise ValueError('send either "code" or "files"')
        if sum(len(source.encode()) for source in (self.files or {}).values()) > MAX_CODE_BYTES:
            raise HTTPException(413, TOO_MUCH_CODE)
        return self

    @property
    def given(self) -> str | Files:
        return (self.code or "") if self.files is None else self.files


class AsciiJSON(JSONResponse):
    """A JSON response escaped to ASCII, because a learner's output may not be valid Unicode."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content, separators=(",", ":")).encode()
