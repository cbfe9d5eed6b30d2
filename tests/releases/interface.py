"""The public interface, one line for each thing that a program or a course may rely on."""

import inspect
from typing import get_args

import click

import grader
from app.course import cells, lessons
from app.course import settings as course_settings
from app.course.exercises import front_matter
from app.course.markdown.sanitising import ALERTS
from app.course.notebooks.starter import TAGS
from app.grading.monitoring.metrics import GradingMetrics
from app.lti import links
from app.settings import Settings
from grader.api.rng import Rng
from grader.report import Verdict
from grader.runtime.cells.plot import KINDS, STYLES, Chart
from grader.runtime.cells.sliders import Sliders
from grader.runtime.rules.violations import CONSTRUCTS
from tests.support.commands import commands_of
from tests.web.route_rules import ROUTE_RULES

GIVEN_TO_OTHER_SYSTEMS = (
    "/healthz",
    "/metrics",
    "/openapi.json",
    "/account/sso/callback",
    "/lti/jwks",
    "/lti/login",
    "/lti/launch",
)
"""The manual tells operators to enter these in a monitor, an identity provider or an LMS."""


def interface(client):
    openapi = client.get("/openapi.json").json()
    return {
        *commands(),
        *settings(),
        *(f"{kind}: {word}" for kind, word in format_words()),
        *(f"forbid or require: {word}" for word in CONSTRUCTS),
        *(f"verdict: {word}" for word in get_args(Verdict)),
        # An LMS keeps these in its links.
        *(f"LTI parameter: {x}" for x in (links.KEY, links.COURSE, links.LESSON, links.TITLE)),
        *functions(),
        *routes(openapi),
        *fields(openapi),
        *metrics(client.app.state.site.db),
    }


def commands():
    for name, command in commands_of():
        yield name
        arguments = [x for x in command.params if isinstance(x, click.Argument)]
        yield from (f"{name} <argument {number}>" for number, _ in enumerate(arguments, 1))
        for option in (x for x in command.params if x not in arguments):
            takes = "" if option.is_flag else " <value>" * option.nargs
            yield from (f"{name} {word}{takes}" for word in (*option.opts, *option.secondary_opts))
            if isinstance(option.type, click.Choice):
                yield from (f"{name} {option.opts[0]} {x}" for x in option.type.choices)


def settings():
    yield from (f"ETUDE_{name.upper()}" for name in Settings.model_fields)
    yield from (x.envvar for _, command in commands_of() for x in command.params if x.envvar)


def format_words():
    """Yields each word that has a meaning in a course's files, after the place where it has."""
    places = {
        "course.toml": course_settings.EXAMPLES,
        "front matter": front_matter.EXAMPLES,
        "block": lessons.BLOCKS,
        "alert": [x.upper() for x in ALERTS],
        "notebook tag": TAGS,
        **{f"{language} fence": options for language, options in cells.OPTIONS.items()},
    }
    return ((place, word) for place, words in places.items() for word in words)


def functions():
    public = {f"grader.{name}": getattr(grader, name) for name in grader.__all__}
    public |= {"rng.size": Rng.size, "plot": Chart.plot, "slider": Sliders.slider}
    for name, function in public.items():
        parameters = [
            x for x in inspect.signature(function).parameters.values() if x.name != "self"
        ]
        for number, parameter in enumerate(parameters, 1):
            kind = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"argument {number}"
            yield f"{name}: {kind} {parameter.replace(annotation=parameter.empty)}"
    yield from (f"plot: kind {kind}" for kind in KINDS)
    yield from (f"plot: {kind} style {x}" for kind, styles in STYLES.items() for x in styles)


def routes(openapi):
    # Another test keeps ROUTE_RULES equal to the application's routes.
    yield from (x for x, _ in ROUTE_RULES if x.split()[1] in GIVEN_TO_OTHER_SYSTEMS)
    for path, methods in openapi["paths"].items():
        for method, route in methods.items():
            name = f"{method.upper()} {path}"
            yield from (f"{name}: status {status}" for status in route["responses"])
            yield from (f"{name}: {x['in']} {x['name']}" for x in route.get("parameters", ()))


def fields(openapi):
    for name, schema in openapi["components"]["schemas"].items():
        yield from (f"JSON {name}.{field}" for field in schema.get("properties", ()))


def metrics(db):
    measured = GradingMetrics(db)
    measured.render()
    for metric in measured.registry.collect():
        for sample in metric.samples:
            # The library adds the samples that end in _created, and the manual does not list them.
            if not sample.name.endswith("_created"):
                yield f"{metric.type} {sample.name}{{{', '.join(sorted(sample.labels))}}}"
