"""The start-up work that forked commands share. Only the process that they fork from imports it."""

import gc
from types import SimpleNamespace

import psycopg  # noqa: F401
import uvloop  # noqa: F401

import app.cli.commands.serve
import app.cli.commands.worker
import app.web.server
from app.db.opening import list_revisions
from app.web.rendering import templates
from tests.support.sites import create_app_with_shared_routes

list_revisions()
for name in templates.list_templates():
    templates.get_template(name)

# FastAPI prepares a router's routes when a request first reaches it. This request reaches them all.
request = {"type": "http", "method": "GET", "path": "/no/such/page", "headers": []}
for route in create_app_with_shared_routes(SimpleNamespace(watchers={}, courses=None)).routes:
    route.matches(request)
app.web.server.create_app = create_app_with_shared_routes

gc.freeze()
