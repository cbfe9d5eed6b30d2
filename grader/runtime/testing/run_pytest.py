"""Runs test files under pytest. This is the only module of the runtime that needs a package.

Configuring pytest takes far longer than most suites, so the fork server does it once, and each
child runs its tests in its own copy of that session. The files are collected from memory.
"""

import io
import os
import re
import tempfile
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest
from _pytest import runner
from _pytest._io import TerminalWriter
from _pytest.assertion.rewrite import rewrite_asserts
from _pytest.config import _prepareconfig
from _pytest.mark.structures import get_unpacked_marks

from .loading import TestImporter
from .messages import TestInfo
from .recording import SHARED_SETUP
from .reporter import Reporter, first_line
from .run_unittest import format_exception, report_exception

__all__ = ["PytestRunner", "rewrite_asserts"]

UNUSED_PLUGINS = (
    "cacheprovider debugging doctest faulthandler junitxml pastebin setuponly setupplan stepwise "
    "threadexception unraisableexception"
)
OPTIONS = [
    *("--config-file", os.devnull, "--rootdir", "/", "--noconftest", "--disable-plugin-autoload"),
    *("--capture=no", "--assert=plain", "--tb=short"),
    *(f"-pno:{name}" for name in UNUSED_PLUGINS.split()),
]
# A learner cannot give pytest options.
VERBOSE_ADVICE = re.compile(r"\n *Use -v to get more diff|, use '?-vv?'? to show")


class PytestRunner:
    """A pytest session that has started, and the plugin that reports on it."""

    def __init__(self) -> None:
        config: Any = _prepareconfig(OPTIONS)
        config.addinivalue_line("markers", "points(n): what a test is worth")
        config.option.trace = config.option.usepdb = False  # Read even with no debugger.
        config._do_configure()
        config.pluginmanager.unregister(name="terminalreporter")
        config.get_terminal_writer = lambda: TerminalWriter(io.StringIO())
        # The code under test would learn each test's parameters from this environment variable.
        runner._update_current_test_var = lambda *_, **__: None
        self._session = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=self._session)
        config.pluginmanager.register(self)

    def collect(
        self, paths: Sequence[str], importer: TestImporter, reporter: Reporter
    ) -> list[tuple[TestInfo, Any]]:
        self.importer, self.reporter = importer, reporter
        session: Any = self._session
        session.path = session.config._rootpath = Path.cwd()
        root = _Folder.from_parent(session, path=session.path, runner=self, paths=paths)
        session.items = items = list(session.genitems(root))
        session.config.hook.pytest_collection_modifyitems(
            session=session, config=session.config, items=items
        )
        cases: Counter[str] = Counter()
        return [(self._describe(item, cases), item) for item in items]

    def run(self, tests: Sequence[tuple[TestInfo, Any]], reporter: Reporter) -> None:
        following = [item for _, item in tests[1:]]
        for (info, item), after in zip(tests, [*following, None], strict=False):
            # pytest would read the test's source from the disk. Failures are described below.
            item._repr_failure_py = lambda *_, **__: ""
            reporter.start(info.key)
            item.ihook.pytest_runtest_protocol(item=item, nextitem=after)
            reporter.finish(info.key)

    def _describe(self, item: Any, cases: Counter[str]) -> TestInfo:
        path = str(item.path.relative_to(self._session.path))
        classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
        name, case = ".".join([*classes, item.originalname]), getattr(item, "callspec", None)
        cases[f"{path} {name}"] += bool(case)
        function = item.function
        marks = list(item.iter_markers("points"))
        of_case = [mark for mark in marks if case and any(mark is x for x in case.marks)]
        of_test = [mark for mark in marks if not any(mark is x for x in of_case)]
        return TestInfo(
            file=path,
            line=getattr(getattr(function, "__code__", None), "co_firstlineno", 1),
            name=name,
            case=cases[f"{path} {name}"],
            case_id=case.id if case else "",
            summary=first_line(function.__doc__),
            points=_points(of_test) if of_test else getattr(function, "__weight__", None),
            case_points=_points(of_case) if of_case else None,
        )

    @pytest.fixture
    def tmp_path(self) -> Path:
        """Replaces pytest's fixture, which names the folder after the test and its parameters."""
        return Path(tempfile.mkdtemp())

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Generator[None, object, object]:
        # After a restart, another test is the first to need a fixture that tests share.
        recording = self.reporter.recording
        test = recording.test
        if fixturedef.scope != "function":
            recording.test = SHARED_SETUP
        try:
            return (yield)
        finally:
            recording.test = test

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: Any) -> Generator[None, Any, Any]:
        report = yield
        report.exception = call.excinfo and call.excinfo.value
        return report

    def pytest_runtest_logreport(self, report: Any) -> None:
        is_subtest = isinstance(report, pytest.SubtestReport)
        if report.skipped and not is_subtest:
            self.reporter.skip(str(getattr(report, "wasxfail", None) or report.exception))
        elif report.failed:
            heading = f"{report.head_line}\n" if is_subtest else ""
            self.reporter.fail(report.exception, lambda: heading + _describe_failure(report))

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.reporter.fail(None, lambda: report.longreprtext)
            self.reporter.finish(report.fspath)


def _points(marks: Sequence[pytest.Mark]) -> float:
    """Returns the number in the closest marker, or -1 if it has none. The grader refuses that."""
    match marks[0].args:
        case [int(points) | float(points)]:
            return points
    return -1


def _describe_failure(report: Any) -> str:
    if isinstance(report.exception, pytest.FixtureLookupError):
        return f"There is no fixture named {report.exception.argname!r}."
    text = format_exception(report.exception) if report.exception else report.longreprtext
    return VERBOSE_ADVICE.sub("", text)


class _Folder(pytest.Directory):
    """The test files in one folder and below it, with the fixtures of its conftest.py."""

    def __init__(self, *, runner: PytestRunner, paths: Sequence[str], **options: Any) -> None:
        super().__init__(**options)
        self._runner, self._paths = runner, paths

    def collect(self) -> Iterator[pytest.Collector]:
        runner, root = self._runner, self.session.path
        conftest = str((self.path / "conftest.py").relative_to(root))
        if conftest in runner.importer.sources and (module := _import(conftest, runner)):
            self.config.pluginmanager.register(module, str(root / conftest))
        below: dict[str, list[str]] = {}
        for path in self._paths:
            below.setdefault((root / path).relative_to(self.path).parts[0], []).append(path)
        for name, paths in below.items():
            if not name.endswith(".py"):
                yield _Folder.from_parent(self, path=self.path / name, runner=runner, paths=paths)
            elif module := _import(paths[0], runner):
                file = pytest.Module.from_parent(self, path=self.path / name)
                file.obj = module
                file.own_markers += get_unpacked_marks(module)
                yield file


def _import(path: str, runner: PytestRunner) -> Any:
    """Returns a module, or else reports why it could not be imported."""
    try:
        return runner.importer.import_file(path)
    except pytest.skip.Exception as skipped:
        runner.reporter.skip(str(skipped))
    except BaseException as exception:
        report_exception(exception, runner.reporter)
    runner.reporter.finish(path)
    return None
