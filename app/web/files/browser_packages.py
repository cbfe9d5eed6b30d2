"""Serves the packages that `etude packages add` has installed. Changes need no restart."""

import logging

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse

from app.packages.model import Lock, PackageError, platform
from app.packages.store import Store
from app.web.dependencies import CurrentSite
from app.web.files.assets import IMMUTABLE

router = APIRouter(prefix="/rt/packages")


@router.get("/lock.json")
def lock_file(site: CurrentSite) -> Lock:
    try:
        return Store(site.settings.data).lock()
    except (PackageError, OSError) as error:
        # The browser's Python must still start. Cells that need a package run on the server.
        logging.getLogger(__name__).warning("The browser gets no packages: %s", error)
        return Lock(info=platform())


@router.get("/{sha256}")
def package_file(sha256: str, site: CurrentSite) -> FileResponse:
    store = Store(site.settings.data)
    for package in lock_file(site).packages.values():
        if package.sha256 == sha256 and store.file_of(package).is_file():
            return FileResponse(
                store.file_of(package),
                media_type="application/zip",
                headers={"Cache-Control": IMMUTABLE},
            )
    raise HTTPException(404, "This package is no longer installed. Reload the page.")
