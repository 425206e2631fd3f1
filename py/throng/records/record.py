"""Frozen records whose classes cost almost nothing to define, since a phone defines them at every start."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, ClassVar, Self, dataclass_transform

type Path = tuple[str | int, ...]

OFTEN = 60  # records of one class
REQUIRED: Any = object()
LARGEST = 999_999_999_999  # above any sum that play can reach, so that whatever is logged can be loaded


class Refusal(Exception):
    """Input that Throng turns down. The message is for the user; the path leads to the field at fault."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path: Path = path


class Field:
    """What the loader accepts in a field, and how a form shows it. Forms show only labelled fields."""

    def __init__(
        self,
        default: Any,
        label: str = "",
        *,
        low: int = -LARGEST,
        high: int = LARGEST,
        longest: int = 1000,
        check: Callable[[Any], object] | None = None,
        choices: Callable[[Any], Iterable[tuple[Any, str]]] | dict[Any, str] | None = None,
        hint: str = "",
        more: bool = False,
        later: bool = False,
        narrow: bool = False,
        rank: int = 0,
    ) -> None:
        self.default = default
        self.label = label
        self.low, self.high = low, high  # of a number, or of each in a list
        self.longest = longest  # of a text or a list
        self.check = check  # raises Refusal
        self.choices = choices  # values with their labels, or a function of the fight that gives them
        self.hint = hint
        self.more = more  # folded away in a form
        self.later = later  # left out of the form that creates the record
        self.narrow = narrow  # text that needs only half of a form's width
        self.rank = rank  # a form shows higher ranks later
        self.type: Any = None


def field[T](default: T, label: str = "", **details: Any) -> T:
    """A default with a label and limits: see Field."""
    return Field(default, label, **details)  # type: ignore[return-value]


@dataclass_transform(frozen_default=True)
class Record:
    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.__init__ = Record.__init__  # type: ignore[method-assign]  # not its base's own

    def __init__(self, *values: Any, **named: Any) -> None:
        cls = type(self)
        _made[cls] = made = _made.get(cls, 0) + 1
        if made == OFTEN:
            cls.__init__ = _own_init(cls)  # type: ignore[method-assign]
        defaults = _defaults(cls)
        state = self.__dict__
        state.update(defaults)
        if values:
            state.update(zip(defaults, values, strict=False))
        state.update(named)
        if len(state) != len(defaults) or len(values) > len(defaults):
            raise TypeError(f"{type(self).__name__} has only the fields {', '.join(defaults)}")

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        copy, own = _new(type(self)), self.__dict__
        state = own | changes
        if len(state) != len(own):
            raise TypeError(f"{type(self).__name__} has no field {state.keys() - own.keys()}")
        _set_state(copy, state)
        return copy

    def check(self) -> None:
        """Refuse fields that do not fit together. The loader calls this."""

    def asks(self, name: str) -> bool:
        """Whether a form shows this labelled field."""
        return True

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen")

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and self.__dict__ == other.__dict__)

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in self.__dict__.items())})"


_new, _set_state = object.__new__, Record.__dict__["__dict__"].__set__
_made: dict[type, int] = {}


def _own_init(cls: type) -> Any:
    """A quicker constructor, as dataclasses write. Compiling it pays only for a class that is made often."""
    defaults = _defaults(cls)
    pairs = ", ".join(f"{name!r}: {name}" for name in defaults)
    init = eval(f"lambda _self, {', '.join(defaults)}: _set_state(_self, {{{pairs}}})")
    init.__defaults__ = tuple(defaults.values())
    return init


def _fields(cls: type) -> dict[str, Field]:
    """A record class's fields, its bases' first."""
    found: dict[str, Field] = {}
    for base in reversed(cls.__bases__):
        if issubclass(base, Record):
            found |= fields(base)
    for name, hint in cls.__annotations__.items():
        if getattr(hint, "__origin__", None) is not ClassVar:
            default = cls.__dict__.get(name, REQUIRED)
            found[name] = default if isinstance(default, Field) else Field(default)
            found[name].type = hint
            if name in cls.__dict__:  # it would slow every read of the field
                delattr(cls, name)
    return found


fields: Callable[[type], dict[str, Field]] = cache(_fields)
_defaults: Callable[[type], dict[str, Any]] = cache(
    lambda cls: {n: s.default for n, s in fields(cls).items()}
)


class Tagged(Record):
    """A family of records that plain data tells apart by tag. Tags are part of the save format."""

    tag: ClassVar[str] = ""
    family: ClassVar[dict[str, type[Any]]]

    def __init_subclass__(cls, *, tag: str = "", family: bool = False) -> None:
        super().__init_subclass__()
        cls.tag = tag
        if family:
            cls.family = {}
        if tag:
            cls.family[tag] = cls

    @classmethod
    def summon(cls, tag: str) -> None:
        """Import the module that defines a tag not yet seen."""

    @classmethod
    def find(cls, tag: str) -> type[Self]:
        if tag not in cls.family:
            cls.summon(tag)
        found = cls.family.get(tag)
        if found is None or not issubclass(found, cls):
            raise Refusal(f"Throng knows no {cls.__name__.lower()} called “{tag[:40]}”.")
        return found
