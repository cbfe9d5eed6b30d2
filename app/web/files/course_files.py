"""A course's images and data. No request touches the disk, so no name can lead anywhere else."""

import hashlib
import mimetypes

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from app.web.dependencies import CurrentCourse, reader

router = APIRouter(dependencies=[Depends(reader)])

# An SVG can hold a script, which would otherwise run with the reader's cookies.
INERT = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox allow-downloads"


@router.get("/files/{file:path}")
def course_file(file: str, request: Request, course: CurrentCourse) -> Response:
    content = course.published.get(file)
    if content is None:
        raise HTTPException(404, "This course has no such file.")
    etag = f'"{hashlib.sha256(content).hexdigest()[:20]}"'
    headers = {"ETag": etag, "Content-Security-Policy": INERT}
    if etag in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    kind = mimetypes.guess_type(file)[0] or ""
    if kind.startswith("image/"):
        return Response(content, headers=headers, media_type=kind)
    # Never as a script or a style sheet, which the pages' policy would trust as our own.
    headers["Content-Disposition"] = "attachment"
    return Response(content, headers=headers, media_type="application/octet-stream")
