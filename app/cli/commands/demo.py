"""`etude demo`"""

import secrets
import signal
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from app.bundled import bundled
from app.cli.commands.serve import address, listener_for
from app.cli.common import load_served_course, load_settings, log_to_terminal, report_server_errors
from app.settings import Settings
from app.teaching.demo import submissions, term
from app.web.demo import demo_app
from app.web.server import serve
from app.web.site import Site, open_site

PAUSE_SECONDS = 0.1


@click.command("demo")
@click.option("--port", type=int, default=0, help="The port.  [default: any that is free]")
def command(port: int) -> None:
    """Serve a class of made-up learners, to see the instructor's pages. Nothing is kept."""
    log_to_terminal()
    # So that the folder is removed, even if the demo is stopped before it serves.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with report_server_errors(), TemporaryDirectory(prefix="etude-demo-") as folder:
        settings = throwaway_settings(Path(folder), port)
        course = load_served_course(settings)
        with (
            listener_for(settings) as listener,
            open_site(settings, submissions.course_before_fix(course), warm=True) as site,
        ):
            demo = term.create_demo_term(course, site.db)
            wait_for_verdicts(site)
            site.courses.replace(course)
            teach, learn = secrets.token_hex(12), secrets.token_hex(12)
            entrances = {
                teach: (demo.instructor, f"{demo.class_.url}/gradebook"),
                learn: (demo.learners[0], "/assignments"),
            }
            url = address(settings.host, listener)
            click.echo(
                f"Serving the demo at {url}\n"
                f"  As its instructor: {url}/demo/{teach}\n"
                f"  As a learner:      {url}/demo/{learn}\n"
                f"“{course.exercises[submissions.MENDED].title}” was graded with a check missing. "
                "Try a regrade.\nCtrl+C stops the demo, and deletes its data."
            )
            serve(site, listener, demo_app(site, entrances))


def throwaway_settings(folder: Path, port: int) -> Settings:
    """The shell's variables may name a real site's database, broker, course or address."""
    own = {"data": folder, "database_url": None, "broker_url": None, "course": bundled()}
    local = {"host": "127.0.0.1", "allowed_hosts": (), "reload": False}
    return load_settings({"port": port}).model_copy(update=own | local)


def wait_for_verdicts(site: Site) -> None:
    total = term.left_to_grade(site.db)
    site.grading.dispatcher.offer(total)
    with click.progressbar(length=total, label="Grading made-up work", show_pos=True) as bar:
        while not bar.finished:
            time.sleep(PAUSE_SECONDS)
            bar.update(total - term.left_to_grade(site.db) - bar.pos)
