"""Serves a course's images and data files.

The files come from memory, so no path in a request can reach another file on disk.
"""

import hashlib
import mimetypes

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from app.web.dependencies import CurrentCourse, reader

router = APIRouter(dependencies=[Depends(reader)])

# An SVG can contain a script, which would otherwise run with the user's cookies.
NO_SCRIPTS_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox allow-downloads"
)


@router.get("/files/{file:path}")
def course_file(file: str, request: Request, course: CurrentCourse) -> Response:
    content = course.published.get(file)
    if content is None:
        raise HTTPException(404, "This course has no such file.")
    etag = f'"{hashlib.sha256(content).hexdigest()[:20]}"'
    headers = {"ETag": etag, "Content-Security-Policy": NO_SCRIPTS_POLICY}
    if etag in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    guessed_type = mimetypes.guess_type(file)[0] or ""
    if guessed_type.startswith("image/"):
        return Response(content, headers=headers, media_type=guessed_type)
    # Force a download. The pages' content policy would trust a script or style sheet served here.
    headers["Content-Disposition"] = "attachment"
    return Response(content, headers=headers, media_type="application/octet-stream")
