"""The public interface, one line for each thing that a program or a course may rely on."""

import inspect

import click

import grader
from app.settings import Settings
from grader.api.rng import Rng
from grader.runtime.cells.plot import KINDS, Chart
from grader.runtime.cells.sliders import Sliders
from tests.support.commands import commands_of


def interface(openapi):
    return {*commands(), *settings(), *functions(), *routes(openapi), *fields(openapi)}


def commands():
    for name, command in commands_of():
        yield name
        arguments = [x for x in command.params if isinstance(x, click.Argument)]
        yield from (f"{name} <argument {number}>" for number, _ in enumerate(arguments, 1))
        for option in (x for x in command.params if x not in arguments):
            takes = "" if option.is_flag else " <value>" * option.nargs
            yield from (f"{name} {word}{takes}" for word in (*option.opts, *option.secondary_opts))


def settings():
    return (f"ETUDE_{name.upper()}" for name in Settings.model_fields)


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


def routes(openapi):
    for path, methods in openapi["paths"].items():
        for method, route in methods.items():
            name = f"{method.upper()} {path}"
            yield from (f"{name}: status {status}" for status in route["responses"])
            yield from (f"{name}: {x['in']} {x['name']}" for x in route.get("parameters", ()))


def fields(openapi):
    for name, schema in openapi["components"]["schemas"].items():
        yield from (f"JSON {name}.{field}" for field in schema.get("properties", ()))
