"""The start-up work that forked commands share. Only the process that they fork from imports it."""

import gc

import psycopg  # noqa: F401
import uvloop  # noqa: F401

import app.cli.commands.serve
import app.cli.commands.worker  # noqa: F401
from app.db.opening import list_revisions
from app.web.rendering import templates

list_revisions()
for name in templates.list_templates():
    templates.get_template(name)
gc.freeze()
