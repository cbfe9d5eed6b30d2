"""Converts what crosses between the two processes to JSON data and back.

A value is `[tag, *parts]`, as in `exact.codec`. Anything else is `{form: [fields]}`:

    container   a list, dictionary or the like, under the key that `shared` tracks it by
    object      one of the sender's objects, for which the receiver makes a proxy
    exception   the same, with what the receiver needs in order to raise it
    class       one of the sender's classes, described when it first crosses
    name        something that both processes have
    yours       one of the receiver's own objects, coming back
"""

import dataclasses
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import Enum
from itertools import count
from types import CoroutineType
from typing import TYPE_CHECKING, Any

from ..exact import codec
from . import access, names
from .coroutines import await_proxy
from .operators import data_base, plain_content
from .proxies import SPECIAL_METHODS, Mirror, RemoteClass, make_mirror, remote_class
from .shared import MUTABLES, SharedContainers

if TYPE_CHECKING:
    from .connection import Connection

# `dataclasses.fields` and `asdict` recognise these by identity.
_MARKERS = {
    ("dataclasses", name): vars(dataclasses)[name]
    for name in ("MISSING", "_FIELD", "_FIELD_CLASSVAR", "_FIELD_INITVAR")
}
_COMMON: dict[names.Name, Any] = names.COMMON_CLASSES | _MARKERS
_COMMON_NAMES = {id(value): name for name, value in _COMMON.items()}
_SETS = frozenset({"set", "frozenset", "dict_keys"})
_MAPPINGS = frozenset({"dict", "OrderedDict", "Counter", "defaultdict", "mappingproxy"})


class Wire:
    """Encodes and decodes, and remembers every object that has crossed."""

    def __init__(self, connection: "Connection") -> None:
        self.shared = SharedContainers()
        self.hashes: dict[int, int] = {}
        """The last known hash of each proxy, by `id`."""
        self._connection = connection
        self._container_keys = count(connection.guarded, 2)  # The two sides never pick the same.
        self._own: list[Any] = []
        self._own_keys: dict[int, int] = {}
        self._given: set[int] = set()
        self._foreign: dict[int, Any] = {}
        self._foreign_keys: dict[int, int] = {}
        self._kept: list[Any] = []  # An object that was freed would pass its `id` to another.
        self._mirrors: dict[int, type] = {}
        self._described: set[int] = set()
        self._in_progress: set[int] = set()

    def was_given(self, value: object) -> bool:
        """True if the other process was given this object, and not just its name or description."""
        return id(value) in self._given

    def is_foreign(self, value: object) -> bool:
        return id(value) in self._foreign_keys

    def encode(self, value: Any, hashed: bool = False) -> Any:
        """Returns JSON data. `hashed` says that the value is a key, or part of one."""
        if codec.is_scalar(value):
            return value
        if (key := self._foreign_keys.get(id(value))) is not None:
            return {"yours": [key]}
        if (key := self.shared.key_of(value)) is not None:
            return {"container": [key]}
        if not (tagged := codec.split(value)):
            return self._encode_object(value, hashed)
        if tagged[0] not in MUTABLES:
            return self.encode_parts(*tagged, hashed)
        self.shared.add(key := next(self._container_keys), value, tagged[0])
        return {"container": [key, self.encode_parts(*tagged)]}

    def encode_parts(self, tag: str, parts: Iterable[Any], hashed: bool = False) -> list[Any]:
        if tag not in _MAPPINGS:
            hashed = hashed or tag in _SETS
            return [tag, *[self.encode(part, hashed) for part in parts]]
        parts = list(parts)  # Keys and values alternate, and a value comes last.
        return [tag, *[self.encode(x, n % 2 == 0) for n, x in enumerate(parts, len(parts))]]

    def _encode_object(self, value: Any, hashed: bool) -> Any:
        guarded = self._connection.guarded
        if name := _COMMON_NAMES.get(id(value)):
            return {"name": [*name]}
        if guarded and (name := names.library_name(value)):
            return {"name": [*name, self._key(value)]}
        if (value := access.substitute(value, guarded)) is None:
            return None
        self._given.add(id(value))
        if issubclass(type(value), type):
            return {"class": self._describe(value)}
        if issubclass(type(value), BaseException | Enum):
            self._given.add(id(type(value)))
        if issubclass(type(value), BaseException):
            return {"exception": self._encode_exception(value)}
        fields = [self._key(value), self._describe(type(value)), None, None]
        if data_base(type(value)) and id(value) not in self._in_progress:
            self._in_progress.add(id(value))
            fields[2] = self.encode_parts(*_split_content(value), hashed)
            self._in_progress.remove(id(value))
        if hashed:
            with suppress(Exception):
                fields[3] = hash(value)
        return {"object": fields}

    def _encode_exception(self, exception: BaseException) -> list[Any]:
        if id(exception) in self._own_keys:
            return [self._key(exception)]
        cls = type(exception)
        _, arguments, *state = _builtin_base(cls).__reduce__(exception)
        # An instance of a library's class is copied. Any other has a proxy to fetch its state.
        copied = dict(*state) if names.library_name(cls) else {}
        notes = tuple(vars(exception).get("__notes__", ()))
        links = exception.__cause__, exception.__context__, exception.__suppress_context__, notes
        return [
            self._key(exception),
            self._encode_base(cls),
            *map(self.encode, (arguments, tuple(copied.items()), links)),
        ]

    def _describe(self, cls: type) -> list[Any]:
        if id(cls) in self._described:
            return [self._key(cls)]
        self._described.add(id(cls))
        bases = (cls,) if names.is_common(cls) else cls.__bases__
        special = {
            name: value is not None
            for base in reversed(cls.__mro__)
            if base is not object and base not in names.DATA_BASES
            for name, value in vars(type)["__dict__"].__get__(base).items()
            if name in SPECIAL_METHODS
        }
        own_names = [name for name in vars(cls) if isinstance(name, str)]
        module, encoded_bases = str(cls.__module__), [self._encode_base(base) for base in bases]
        return [self._key(cls), module, cls.__qualname__, encoded_bases, own_names, special]

    def _encode_base(self, cls: type) -> Any:
        """Encodes a class without giving the other process the use of it."""
        if names.is_common(cls) or self.is_foreign(cls):
            return self.encode(cls)
        return {"class": self._describe(cls)}

    def _key(self, value: object) -> int:
        if id(value) not in self._own_keys:
            self._own_keys[id(value)] = len(self._own)
            self._own.append(value)
        return self._own_keys[id(value)]

    def decode(self, data: Any) -> Any:
        """Returns what untrusted JSON data stands for. Invalid data may raise any exception."""
        if type(data) is list:
            scalars = codec.JSON_SCALARS
            parts = [x if type(x) in scalars else self.decode(x) for x in data[1:]]
            return codec.build(data[0], parts)
        if type(data) is not dict:
            return data
        [(form, fields)] = data.items()
        match form:
            case "container":
                return self._decode_container(*fields)
            case "object":
                return self._decode_object(*fields)
            case "exception":
                return self._decode_exception(*fields)
            case "class":
                return self._decode_class(*fields)
            case "name":
                return self._decode_name(*fields)
            case "yours":
                return self._decode_own(*fields)
        raise ValueError(f"unknown form {form!r}")

    def _decode_container(self, key: int, content: Any = None) -> Any:
        if content and content[0] in ("list", "dict"):
            # Added while still empty, because it may contain itself.
            self.shared.add(key, codec.build(content[0], ()), content[0])
            self.shared.refill(key, self.decode(content))
        elif content:
            self.shared.add(key, self.decode(content), content[0])
        return self.shared[key]

    def _decode_own(self, key: int) -> Any:
        value = self._own[key]
        is_hidden = not (self.was_given(value) or names.library_name(value))
        if self._connection.guarded and is_hidden:
            # A class that was only described. `object` stands in, since it reveals nothing.
            return object
        return value

    def _decode_name(self, module: str, name: str, key: int | None = None) -> Any:
        if key is None or self._connection.guarded:
            return _COMMON[module, name]
        return self._remember(key, names.import_name(module, name))

    def _decode_object(self, key: int, description: list[Any], content: Any, hashed: Any) -> Any:
        mirror = self._mirror(*description)
        base = data_base(mirror)
        is_mutable = base in (list, dict, set)
        if key not in self._foreign:
            arguments = [self.decode(content[1])] if base and not is_mutable else []
            proxy = self._remember(key, _new_instance(mirror, *arguments))
            if remote_class(mirror).library_class is CoroutineType:
                self._remember(key, await_proxy(self._connection, proxy))
        elif content and not is_mutable:
            self.decode(content[1])  # It may introduce containers that are used later.
        proxy = self._foreign[key]
        if content and is_mutable:
            items = self.decode(content)
            base.clear(proxy)
            (list.extend if base is list else base.update)(proxy, items)
        if type(hashed) is int:
            self.hashes[id(proxy)] = hashed
        return proxy

    def _decode_exception(self, key: int, *fields: Any) -> Any:
        if not fields:
            return self._foreign[key]
        cls, arguments = self.decode(fields[0]), self.decode(fields[1])
        if not issubclass(cls, BaseException):
            raise TypeError("the class of an exception must derive from BaseException")
        base = _builtin_base(cls)
        exception = self._remember(key, base.__new__(cls, *arguments))
        with suppress(TypeError):
            base.__init__(exception, *arguments)
        for name, value in self.decode(fields[2]):
            if not name.startswith("__"):
                object.__setattr__(exception, name, value)
        *links, notes = self.decode(fields[3])
        exception.__cause__, exception.__context__, exception.__suppress_context__ = links
        if notes:
            exception.__notes__ = list(notes)
        return exception

    def _decode_class(self, *description: Any) -> type:
        mirror = self._mirror(*description)
        real = remote_class(mirror).library_class
        return real if real and names.is_inheritable(real) else mirror

    def _mirror(self, key: int, *description: Any) -> type:
        if description:
            module, qualname, encoded_bases, own_names, special = description
            real = names.find_library_class(module, qualname)
            bases = [self.decode(base) for base in encoded_bases]
            if real and names.is_inheritable(real):
                bases = [real]
            remote = RemoteClass(self._connection, real, tuple(own_names), special)
            self._mirrors[key] = make_mirror(module, qualname, _usable_bases(bases), remote)
            self._remember(key, self._mirrors[key])
        return self._mirrors[key]

    def _remember(self, key: int, local: Any) -> Any:
        """Records what stands for one of the other process's objects here."""
        self._kept.append(local)
        self._foreign[key] = local
        self._foreign_keys[id(local)] = key
        return local


def _split_content(value: Any) -> tuple[str, Iterable[Any]]:
    """Splits the plain data in an instance of a subclass. What cannot change is put in a tuple."""
    content = plain_content(value)
    tagged = codec.split(content) if type(content) in (list, dict, set) else None
    return tagged or ("tuple", [content])


def _usable_bases(bases: Sequence[type]) -> tuple[type, ...]:
    """Replaces each class that a mirror may not derive from with its nearest base that it may."""
    usable = [
        next(x for x in base.__mro__ if isinstance(x, Mirror) or _is_safe_base(x)) for base in bases
    ]
    return tuple(dict.fromkeys(base for base in usable if base is not object))


def _is_safe_base(cls: type) -> bool:
    is_library = names.is_common(cls) or names.find_library_class(cls.__module__, cls.__name__)
    return bool(is_library) and names.is_inheritable(cls)


def _builtin_base(cls: type) -> Any:
    """Returns the nearest of a class's bases that is built into Python."""
    return next(x for x in cls.__mro__ if x.__module__ == "builtins" and not isinstance(x, Mirror))


def _new_instance(mirror: type, *content: Any) -> Any:
    return (data_base(mirror) or _builtin_base(mirror)).__new__(mirror, *content)
