"""Follows a page's code from the top, noting which cells made or changed what each one reads.

Calls to the page's own functions are followed into their bodies, so a global counts where it is
looked up and not where the function was defined, and a change to a parameter is a change to the
argument. Both sides of a branch are taken, and a loop goes round once.
"""

import ast
from collections.abc import Sequence

from . import effects
from .bindings import (
    AbstractObject,
    Binding,
    BindingTracker,
    CannotAnalyse,
    Function,
    Objects,
    Scope,
    inside,
    union,
)

MAX_CALLS_PER_CELL = 5_000
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Dataflow(BindingTracker):
    def follow(self, cell: int, tree: ast.Module) -> None:
        """Take in the next cell, leaving what it `needs`, `imports` and `calls` to be read."""
        self.calling: list[AbstractObject] = []
        self.calls_left = MAX_CALLS_PER_CELL
        with self.in_cell(cell):
            self.each(tree.body)

    def give_up(self, tree: ast.Module) -> None:
        """Credit the cell with all that it might import or define."""
        self.scope = self.page
        for node in ast.walk(tree):
            if isinstance(node, ast.Import | ast.ImportFrom):
                self.visit(node)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self.bind(node.id, {AbstractObject()})
        self.opaque_cells.add(self.cell)

    def visit(self, node: ast.AST) -> Objects:
        match node:
            case ast.Constant():
                return set()
            case ast.Name(name, ast.Load()):
                return self.read(name)
            case ast.Attribute(value, name, ast.Load()):
                return self.attribute(self.visit(value), name)
            case ast.Subscript(value, key, ast.Load()):
                self.visit(key)
                return inside(self.visit(value))
            case ast.Starred(value):
                return inside(self.visit(value))
            case ast.List() | ast.Tuple() | ast.Set() | ast.Dict():
                return {AbstractObject(holds=self.children(node))}
            case ast.IfExp() | ast.BoolOp() | ast.keyword():
                return self.children(node)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                return self.comprehension(node)
            case ast.Lambda():
                return self.function(node)
            case ast.Call():
                return self.call(node)
            case ast.NamedExpr(target, value):
                self.assign(target, things := self.visit(value))
                return things
            case ast.Yield() | ast.YieldFrom():
                self.scope.returns.add(AbstractObject(holds=self.children(node), is_stream=True))
            case ast.withitem(manager, target) if target:
                self.assign(target, self.visit(manager))
            case ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
                self.children(node)
                self.bind(name, {AbstractObject()})
            case ast.stmt():
                self.statement(node)
            case _:
                self.children(node)
        return {AbstractObject()}

    def statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Assign(targets, value):
                things = self.visit(value)
                for target in targets:
                    self.assign(target, things)
            case ast.AnnAssign(target, annotation, value):
                self.visit(annotation)
                if value:
                    self.assign(target, self.visit(value))
            case ast.AugAssign(target, _, value):
                self.visit(value)
                things = self.read(target.id) if isinstance(target, ast.Name) else set()
                self.change(things)
                self.assign(target, things)
            case ast.Delete(targets):
                for target in targets:
                    if isinstance(target, ast.Name):
                        self.read(target.id)
                    self.assign(target, set())
            case ast.For(target, items, body, otherwise):
                self.assign(target, inside(self.visit(items)))
                self.each(body + otherwise)
            case ast.If(test, body, otherwise):
                self.visit(test)
                self.either([body, otherwise])
            case ast.Try(body, handlers, otherwise, final):
                self.either([body + otherwise, *([handler] for handler in handlers)])
                self.each(final)
            case ast.Match(subject, cases):
                self.visit(subject)
                self.either([[], *([case] for case in cases)])
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self.define(node, self.function(node))
            case ast.ClassDef():
                self.define(node, self.class_(node))
            case ast.Return():
                self.scope.returns |= self.children(node)
            case ast.Global(names):
                self.scope.declared_global.update(names)
            case ast.Nonlocal() if self.scope.function:
                self.change({self.scope.function})
            case ast.Import(aliases):
                for alias in aliases:
                    self.import_module(alias)
            case ast.ImportFrom(str(module), aliases, 0):
                for alias in aliases:
                    self.import_name(module, alias)
            case _:
                self.children(node)

    def each(self, nodes: Sequence[ast.AST]) -> Objects:
        return union([self.visit(node) for node in nodes])

    def children(self, node: ast.AST) -> Objects:
        return self.each(list(ast.iter_child_nodes(node)))

    def either(self, branches: Sequence[Sequence[ast.AST]]) -> None:
        before = self.scope.names
        after: dict[str, Binding] = {}
        for branch in branches:
            self.scope.names = dict(before)
            self.each(branch)
            for name, binding in self.scope.names.items():
                after[name] = after.get(name, binding) | binding
        self.scope.names = after

    def comprehension(self, node: Comprehension) -> Objects:
        with self.within(Scope(self.scope)):
            for loop in node.generators:
                self.assign(loop.target, inside(self.visit(loop.iter)))
                self.each(loop.ifs)
            made = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
            return {
                AbstractObject(holds=self.each(made), is_stream=isinstance(node, ast.GeneratorExp))
            }

    def assign(self, target: ast.expr, things: Objects) -> None:
        match target:
            case ast.Name(name):
                self.bind(name, things)
            case ast.Tuple(parts) | ast.List(parts):
                for part in parts:
                    self.assign(part, inside(things))
            case ast.Starred(part):
                self.assign(part, things)
            case ast.Subscript(owner, key):
                self.visit(key)
                self.change(self.visit(owner), adding=things)
            case ast.Attribute(owner):
                self.change(self.visit(owner), adding=things)

    def attribute(self, owners: Objects, name: str) -> Objects:
        from_modules = {
            AbstractObject(path=f"{owner.path}.{name}") for owner in owners if owner.path
        }
        objects = {owner for owner in owners if not owner.path}
        methods = {thing for thing in inside(objects) if thing.name == name}
        # A property, or a method that is being handed on to be called elsewhere.
        return from_modules | inside(objects) | self.apply(methods, [objects])

    # Functions and classes

    def function(self, node: Function) -> Objects:
        defaults = self.each([*node.args.defaults, *filter(None, node.args.kw_defaults)])
        self.children(node.args)
        if returns := getattr(node, "returns", None):
            self.visit(returns)
        return {AbstractObject(code=node, scope=self.scope, holds=defaults)}

    def class_(self, node: ast.ClassDef) -> Objects:
        inherited = union(base.holds for base in self.each([*node.bases, *node.keywords]))
        with self.within(Scope(self.scope)) as body:
            self.each(node.body)
        members = union(binding.things for binding in body.names.values())
        for member in members:
            member.scope = self.scope  # Methods do not see their class's names.
        return {AbstractObject(code=node, holds=members | inherited)}

    def define(
        self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef, things: Objects
    ) -> None:
        self.bind(node.name, things | self.apply(self.each(node.decorator_list), [things]))

    def call(self, node: ast.Call) -> Objects:
        arguments = [self.visit(argument) for argument in node.args]
        keywords = {keyword.arg: self.visit(keyword) for keyword in node.keywords}
        given = union([*arguments, *keywords.values()])
        if isinstance(node.func, ast.Attribute):
            name, owners = node.func.attr, self.visit(node.func.value)
            callees = {
                AbstractObject(path=f"{owner.path}.{name}") for owner in owners if owner.path
            }
            objects = {owner for owner in owners if not owner.path}
            result = self.call_method(objects, name, arguments, keywords)
        else:
            callees, result = self.visit(node.func), set()
            name = ""
        names = {name, *(callee.path.rpartition(".")[2] for callee in callees)}
        if names & effects.CHANGE_FIRST_ARGUMENT and arguments:
            self.change(arguments[0], adding=union(arguments[1:]))
        self.change(keywords.get("out", set()))
        if not any(callee.code for callee in callees):
            # A library may call whatever it is handed, as `sorted` calls its `key`.
            self.apply(given, [inside(given)])
        for callee in callees:
            if callee.path:
                result |= self.call_library(callee.path, given)
        return result | self.apply(callees, arguments, keywords) or {AbstractObject()}

    def call_method(
        self,
        owners: Objects,
        name: str,
        arguments: list[Objects],
        keywords: dict[str | None, Objects],
    ) -> Objects:
        self.change({owner for owner in owners if owner.is_stream})
        data = {owner for owner in owners if not isinstance(owner.code, Function)}
        if name in effects.CHANGING_METHODS:
            self.change(data, adding=union(arguments))
        elif name in effects.FITTING_METHODS or "inplace" in keywords:
            self.change(data)
        held = union(owner.holds for owner in owners)
        if methods := {thing for thing in held if thing.name == name}:
            return self.apply(methods, [owners, *arguments], keywords)
        return {AbstractObject(holds=held)} if name == "copy" else inside(owners)

    def apply(
        self,
        callees: Objects,
        arguments: list[Objects],
        keywords: dict[str | None, Objects] | None = None,
    ) -> Objects:
        """Follow a call into those of `callees` that the page itself defines."""
        result: Objects = set()
        for callee in callees - set(self.calling):
            self.calling.append(callee)
            if isinstance(callee.code, ast.ClassDef):
                instance = AbstractObject(holds=callee.holds | union(arguments))
                special = {member for member in callee.holds if member.name.startswith("__")}
                self.apply(special, [{instance}, *arguments], keywords)
                result.add(instance)
            elif callee.code:
                result |= self.enter(callee, callee.code, arguments, keywords or {})
            self.calling.pop()
        return result

    def enter(
        self,
        callee: AbstractObject,
        code: Function,
        given: list[Objects],
        keywords: dict[str | None, Objects],
    ) -> Objects:
        self.calls_left -= 1
        if self.calls_left < 0:
            raise CannotAnalyse
        positional = [*code.args.posonlyargs, *code.args.args]
        values = keywords | {p.arg: things for p, things in zip(positional, given, strict=False)}
        with self.within(Scope(callee.scope, callee)) as scope:
            for parameter in [*positional, *code.args.kwonlyargs]:
                self.bind(parameter.arg, values.get(parameter.arg, callee.holds))
            for rest in filter(None, [code.args.vararg, code.args.kwarg]):
                self.bind(rest.arg, {AbstractObject(holds=union([*given, *keywords.values()]))})
            if isinstance(code, ast.Lambda):
                return self.visit(code.body)
            self.each(code.body)
        return scope.returns
