"""Runs Etude inside the test process."""

from contextlib import closing, contextmanager

from anyio.from_thread import start_blocking_portal
from starlette.testclient import TestClient

from app.settings import Settings
from app.web.factory import create_app
from app.web.site import open_site
from tests.support.reuse.loaded_courses import load_courses_once

ORIGIN = "http://localhost"

_routes_by_reload = {}


def create_app_with_shared_routes(site):
    """Reuses the first application's routes, which FastAPI takes longer than a test to prepare."""
    app = create_app(site)
    app.routes[:] = _routes_by_reload.setdefault(bool(site.watchers), list(app.routes))
    return app


@contextmanager
def open_client(course, data, **options):
    """Yields a client that sends same-origin requests. Its site is `client.app.state.site`.

    `course` is a folder, or a list of folders.
    """
    settings = Settings(course=course, data=data, **{"rate_limits": False, "workers": 2, **options})
    with open_site(settings, load_courses_once(settings.course)) as site:
        client = TestClient(create_app_with_shared_routes(site), ORIGIN, headers={"Origin": ORIGIN})
        # `with client` would also run the lifespan, in which FastAPI inspects every route.
        # Etude does nothing in it.
        with start_blocking_portal() as client.portal, closing(client):
            yield client
