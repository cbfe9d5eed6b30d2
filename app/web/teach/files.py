"""Files that are sent and fetched.

A file that is previewed travels on in the preview's own form, so the server keeps no copy.
"""

import base64
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response
from starlette.datastructures import FormData, UploadFile

from app.teaching.lms_files.parse_roster import MAX_PEOPLE
from app.teaching.lms_files.sheets import MAX_BYTES
from app.web.account.forms import PRIVATE
from app.web.dependencies import Instructor
from app.web.ui.downloads import attachment

MAX_FORM_BYTES = 2 * MAX_BYTES


@dataclass(frozen=True)
class UploadedFile:
    name: str
    data: bytes
    form: FormData
    """All that came with it."""

    @property
    def encoded(self) -> str:
        return base64.b64encode(self.data).decode()


async def uploaded_file(_: Instructor, request: Request) -> AsyncIterator[UploadedFile]:
    """Not FastAPI's own form, which is read before anyone asks who sent it, and holds less."""
    limits = {"max_files": 1, "max_fields": MAX_PEOPLE, "max_part_size": MAX_FORM_BYTES}
    async with request.form(**limits) as form:
        if isinstance(file := form.get("file"), UploadFile):
            name, data = file.filename or "", await file.read()
        else:
            name, data = str(form.get("name", "")), decoded(file or "")
        yield UploadedFile(name, data, form)


Upload = Annotated[UploadedFile, Depends(uploaded_file)]


def decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        raise HTTPException(422, "The file did not arrive whole. Choose it again.") from None


def download(name: str, content: bytes, media_type: str = "application/octet-stream") -> Response:
    response = attachment(name, content, media_type)
    response.headers.update(PRIVATE)
    return response


def csv_download(name: str, text: str) -> Response:
    # Without the byte order mark, Excel garbles every accent.
    return download(name, text.encode("utf-8-sig"), "text/csv")
