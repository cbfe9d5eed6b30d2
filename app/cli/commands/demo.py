"""`etude demo`: serves a temporary site with a class of made-up learners."""

import secrets
import signal
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from app.bundled import bundled
from app.cli.commands.serve import open_listener, server_url
from app.cli.common import load_courses, load_settings, log_to_terminal, report_server_errors
from app.settings import Settings
from app.teaching.demo import notebook, submissions, term
from app.web.demo import demo_app
from app.web.server import serve
from app.web.site import Site, open_site

POLL_SECONDS = 0.1


@click.command("demo")
@click.option("--port", type=int, default=0, help="The port.  [default: any free port]")
def command(port: int) -> None:
    """Serve a class of made-up learners, to see the instructor's pages. Nothing is saved."""
    log_to_terminal()
    # Treat SIGTERM as Ctrl+C, so that the folder is removed even before the server has started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with report_server_errors(), TemporaryDirectory(prefix="etude-demo-") as folder:
        settings = demo_settings(Path(folder), port)
        course = load_courses(settings.course)[0]
        with (
            open_listener(settings) as listener,
            open_site(settings, [submissions.course_before_fix(course)], warm=True) as site,
        ):
            demo = term.create_demo_term(course, site.db)
            wait_for_verdicts(site)
            site.courses.replace(course)
            instructor_secret, learner_secret = secrets.token_hex(12), secrets.token_hex(12)
            sign_in_links = {
                instructor_secret: (demo.instructor, f"{demo.class_.url}/gradebook"),
                learner_secret: (demo.learners[0], "/assignments"),
            }
            url = server_url(settings.host, listener)
            title = course.exercises[submissions.FIXED_EXERCISE].title
            click.echo(
                f"Serving the demo at {url}\n"
                f"  As its instructor: {url}/demo/{instructor_secret}\n"
                f"  As a learner:      {url}/demo/{learner_secret}\n"
                f"“{title}” was graded with a check missing. Try a regrade.\n"
                f"“{course.exercises[notebook.SLUG].title}”, a notebook, is waiting to be marked.\n"
                "Ctrl+C stops the demo, and deletes its data."
            )
            serve(site, listener, demo_app(site, sign_in_links))


def demo_settings(folder: Path, port: int) -> Settings:
    """Returns settings that keep the demo in `folder`, and reachable only from this machine.

    Environment variables may name a real site's database, broker, course or address, so those
    settings are replaced.
    """
    storage = {"data": folder, "database_url": None, "broker_url": None, "course": (bundled(),)}
    local = {"host": "127.0.0.1", "allowed_hosts": (), "reload": False}
    sign_in = {"public_url": None, "oidc_issuer": None, "passwords": True}
    return load_settings({"port": port}).model_copy(update=storage | local | sign_in)


def wait_for_verdicts(site: Site) -> None:
    total = term.count_unfinished_gradings(site.db)
    site.grading.dispatcher.offer()
    with click.progressbar(length=total, label="Grading made-up work", show_pos=True) as bar:
        while not bar.finished:
            time.sleep(POLL_SECONDS)
            bar.update(total - term.count_unfinished_gradings(site.db) - bar.pos)
