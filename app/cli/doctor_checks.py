"""The checks that `etude doctor` runs.

Each returns what it found, or None if the site does not use that feature, or raises DoctorError.
"""

import asyncio
import json
import platform as host
import shutil
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from app.accounts.oidc import CALLBACK_PATH, ProviderError
from app.bundled import bundled
from app.course import CourseError, load_course
from app.course.loading import site_prefixes
from app.db import Database, DatabaseError
from app.db.opening import (
    connect,
    database_file,
    database_name,
    explain_errors,
    get_revision,
    list_revisions,
    require_utf8,
)
from app.errors import UserError
from app.grading.distributed.cluster import live_workers
from app.grading.distributed.remote import CeleryMissing, create_celery
from app.packages.model import distribution
from app.settings import Settings
from app.wording import counted
from grader.process.client import GradingProcess, ProcessDied
from grader.sandbox import SandboxUnavailable
from grader.sandbox.allowed_paths import installed_package

MIN_FREE_BYTES = 100e6


class DoctorError(Exception):
    """A check failed. The message is printed after the check's name."""


def sandbox(settings: Settings) -> str:
    if not settings.sandbox:
        raise DoctorError("ETUDE_SANDBOX is off, so submitted code can do whatever you can")
    try:
        with GradingProcess() as process:
            process.start()
    except (SandboxUnavailable, ProcessDied) as error:
        raise DoctorError(f"{error}; do not serve other people from this machine") from None
    from grader.sandbox.inside import landlock

    return f"Landlock version {landlock.version()} and seccomp, tested on a private file"


def python(settings: Settings) -> str:
    try:
        version, lock = distribution()
    except OSError:
        return f"{host.python_version()} on the server"
    both = f"{host.python_version()} on the server; {lock.info.python} in Pyodide {version}"
    if host.python_version_tuple()[:2] == tuple(map(str, lock.info.python_release)):
        return both
    return f"{both}. The newest syntax will run in one and not the other"


def assets(settings: Settings) -> str:
    folder = bundled("static/dist")
    try:
        urls = json.loads((folder / "manifest.json").read_bytes())["assets"].values()
    except (OSError, ValueError):
        raise DoctorError("they are not built; run `make install`") from None
    for url in urls:
        if not any((folder / f"{url[1:]}{suffix}").is_file() for suffix in ("", ".gz")):
            raise DoctorError(f"{url} is missing from {folder}; install Etude again")
    return f"{len(urls)} in {folder}"


def course(settings: Settings) -> str:
    if len(settings.course) == 1:
        return _describe_course(settings.course[0])
    try:
        prefixes = site_prefixes(settings.course)
    except UserError as error:
        raise DoctorError(str(error)) from None
    found = []
    for folder, prefix in zip(settings.course, prefixes, strict=True):
        try:
            found.append(f"{_describe_course(folder)}, at {prefix}/")
        except DoctorError as error:
            raise DoctorError(f"{folder}: {error}") from None
    return "; ".join(found)


def _describe_course(folder: Path) -> str:
    try:
        found = load_course(folder)
    except CourseError as error:
        raise DoctorError(f"{error.problems[0]} (`etude check` lists every problem)") from None
    wanted = {name for page in found.exercises.values() for name in page.exercise.packages}
    if missing := sorted(x for x in {*wanted, *found.packages} if not installed_package(x).modules):
        raise DoctorError(f"it lists packages that are not installed here: {', '.join(missing)}")
    lessons, exercises = len(found.lessons), len(found.exercises)
    return f"“{found.title}”: {counted(lessons, 'lesson')}, {counted(exercises, 'exercise')}"


def database(settings: Settings) -> str:
    try:
        with closing(connect(settings)) as db, explain_errors(db):
            if not db.is_sqlite:
                require_utf8(db)
            if (db.is_sqlite and not database_file(db).exists()) or not (
                revision := get_revision(db)
            ):
                return f"{database_name(db)} will be set up at the first start"
            if db.is_sqlite:
                _validate_sqlite_file(db)
            if revision != list_revisions()[0]:
                return (
                    f"{database_name(db)} is at version {revision}; the next start will upgrade it"
                )
            return f"{database_name(db)} is up to date"
    except DatabaseError as error:
        raise DoctorError(str(error)) from None


def _validate_sqlite_file(db: Database) -> None:
    with db.read() as connection:
        if connection.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
            raise DoctorError(f"{database_name(db)} is damaged; use `etude restore --replace`")
    if (free := shutil.disk_usage(database_file(db)).free) < MIN_FREE_BYTES:
        raise DoctorError(
            f"the disk that holds {database_name(db)} has only {free / 1e6:.0f} MB free"
        )


def workers(settings: Settings) -> str:
    if not settings.broker_url:
        return f"{settings.workers}, started by the server"
    try:
        with create_celery(settings.broker_url.get_secret_value()).connection() as broker:
            broker.ensure_connection(max_retries=0)
    except CeleryMissing as error:
        raise DoctorError(str(error)) from None
    except Exception:
        raise DoctorError(
            "the broker cannot be reached, or its certificate is not trusted; "
            "check ETUDE_BROKER_URL"
        ) from None
    try:
        with closing(connect(settings)) as db, explain_errors(db), db.read() as connection:
            live = live_workers(connection)
    except DatabaseError:
        raise DoctorError("they cannot be listed without the database") from None
    if mismatched := [worker.name for worker in live if not worker.agrees]:
        raise DoctorError(
            f"these workers' exercises differ from the server's: {', '.join(mismatched)}"
        )
    if not live:
        raise DoctorError("none is running; start `etude worker`")
    return ", ".join(worker.name for worker in live)


def sign_in(settings: Settings) -> str | None:
    if not settings.oidc_issuer:
        if settings.oidc_client_id or settings.oidc_client_secret:
            raise DoctorError("ETUDE_OIDC_ISSUER is not set, so single sign-on is off")
        if not settings.passwords:
            raise DoctorError("ETUDE_PASSWORDS is off, but ETUDE_OIDC_ISSUER is not set")
        return None
    from app.accounts.oidc.provider import Provider

    redirect_uri = (settings.public_url or f"http://127.0.0.1:{settings.port}") + CALLBACK_PATH
    try:
        asyncio.run(Provider(settings).check(redirect_uri))
    except ProviderError as error:
        raise DoctorError(str(error)) from None
    return (
        f"{settings.oidc_issuer} accepts this client, and must allow a redirect to {redirect_uri}"
    )


DOCTOR_CHECKS: dict[str, Callable[[Settings], str | None]] = {
    "Sandbox": sandbox,
    "Python": python,
    "Assets": assets,
    "Course": course,
    "Database": database,
    "Workers": workers,
    "Sign-in": sign_in,
}
