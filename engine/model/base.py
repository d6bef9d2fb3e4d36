"""The base of all effect data, and of the parts that a file picks by `type`."""

from collections.abc import Callable
from difflib import get_close_matches
from types import NoneType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Literal,
    Self,
    dataclass_transform,
    get_args,
    get_origin,
)

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr, model_validator

from ..errors import EffectError, brief, explained, unknown
from .fields import RARE

if TYPE_CHECKING:
    from pydantic._internal._model_construction import ModelMetaclass

    # Without this, type checkers believe that no subclass can be hashed.
    @dataclass_transform(
        eq_default=False, kw_only_default=True, field_specifiers=(Field, PrivateAttr)
    )
    class _Hashable(ModelMetaclass):
        def __hash__(self) -> int: ...
else:
    _Hashable = type(BaseModel)


class Model(BaseModel, metaclass=_Hashable):
    """Frozen data that refuses unknown keys and NaN."""

    __slots__ = ("_equality", "_hash")
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def __init__(self, /, **fields: Any) -> None:
        with explained():
            super().__init__(**fields)

    # Tells pydantic that it need not call `__init__` when it validates nested data.
    __init__.__pydantic_base_init__ = True  # pyright: ignore[reportFunctionMemberAccess]

    @model_validator(mode="before")
    @classmethod
    def _name_misspellings(cls, given: Any) -> Any:
        """Refuses an unknown key or choice before pydantic does, to suggest the right one."""
        if isinstance(given, dict):
            fields = cls.__pydantic_fields__
            for key, value in given.items():
                if key not in fields:
                    raise EffectError(_misplaced(key, fields) or unknown("key", key, fields))
                annotation = fields[key].annotation
                if isinstance(value, str) and (names := _names(annotation)) and value not in names:
                    raise EffectError(unknown("value", value, names), (key,))
        return given

    def fields(self) -> dict[str, Any]:
        return {name: self.__dict__[name] for name in self.__pydantic_fields__}

    def changed(self, **changes: Any) -> Self:
        """A validated copy with some fields replaced."""
        with explained():
            return self.model_validate(self.fields() | changes)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, in declared order."""
        return {
            name: plain(self.__dict__[name])
            for name, field in self.__pydantic_fields__.items()
            if not (RARE in field.metadata and self.__dict__[name] == field.default)
        }

    def __eq__(self, other: object) -> bool:
        """Compares the fields. Models found equal then share a token, to compare at once."""
        if self is other or type(other) is not type(self):
            return self is other
        if (token := _equality_token(self)) is _equality_token(other):
            return True
        if is_equal := self.fields() == other.fields():
            object.__setattr__(other, "_equality", token)
        return is_equal

    def __hash__(self) -> int:
        """Hashes the fields once, so that an edit does not hash its unchanged layers again."""
        try:
            return object.__getattribute__(self, "_hash")
        except AttributeError:
            # A plug-in may declare a list, which cannot be hashed; equality tells those apart.
            found = hash(tuple(v for v in self.fields().values() if not isinstance(v, list | dict)))
            object.__setattr__(self, "_hash", found)
            return found


def _equality_token(model: object) -> object:
    try:
        return object.__getattribute__(model, "_equality")
    except AttributeError:
        object.__setattr__(model, "_equality", token := object())
        return token


def _misplaced(key: str, fields: dict[str, Any]) -> str | None:
    """The message for a key that belongs inside one of these fields, if it does."""
    for name, field in fields.items():
        inner = (*get_args(field.annotation), field.annotation)[0]
        if key in getattr(inner, "types", ()) and get_origin(field.annotation) is tuple:
            return f'unknown key {key!r}. Add {{"type": "{key}"}} to {name!r} instead.'
        if isinstance(field.default, Model) and key in field.default.fields() and key != "type":
            return f"unknown key {key!r}. It belongs inside {name!r}."
    return None


def _names(annotation: Any) -> list[str]:
    """The words that a field of fixed choices accepts, whether or not it may also be `None`."""
    if get_args(annotation)[1:] == (NoneType,):
        annotation = get_args(annotation)[0]
    choices = get_args(annotation) if get_origin(annotation) is Literal else ()
    return [choice for choice in choices if isinstance(choice, str)]


def plain(value: Any) -> Any:
    """Any field's value as JSON data."""
    if isinstance(value, Model):
        return value.to_dict()
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value


class Part(Model):
    """A counter, zone or behavior. Declaring a subclass with a `type` registers it."""

    types: ClassVar[dict[str, Any]]
    """The registered classes of this family, by `type`."""

    type: Any

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if Part in cls.__bases__:
            cls.types = {}
        elif "type" in cls.__annotations__:
            name = cls.__pydantic_fields__["type"].default
            if not isinstance(name, str):
                example = 'type: Literal["name"] = "name"'
                raise TypeError(f"{cls.__name__}.type needs its name as a default: {example}")
            taken = cls.types.get(name, cls)
            if taken.__module__ != cls.__module__ and taken.__module__.startswith("motefx."):
                raise TypeError(f"{cls.__name__} cannot take the built-in type name {name!r}")
            cls.types[name] = cls

    @model_validator(mode="wrap")
    @classmethod
    def _pick_by_type(cls, given: Any, validate: Callable[[Any], Any]) -> Any:
        """Validates data for a family, such as `Zone`, as the subclass that its `type` names."""
        if Part not in cls.__bases__ or isinstance(given, cls):
            return validate(given)
        family = cls.__name__.lower()
        if not isinstance(given, dict) or not isinstance(given.get("type"), str):
            if isinstance(given, dict) and "type" not in given:
                for key in list(given)[:50]:
                    if get_close_matches(str(key).lower()[:20], ["type"]):
                        raise EffectError(unknown("key", key, ["type"]))
            choices = ", ".join(sorted(cls.types))
            raise EffectError(f'{brief(given)} is not a {family}: give a "type" from: {choices}')
        if given["type"] not in cls.types:
            raise EffectError(unknown(f"{family} type", given["type"], cls.types), ("type",))
        return cls.types[given["type"]].model_validate(given)


def is_built_in(part: Part) -> bool:
    """Whether its class is exactly one of motefx's own. A subclass of one is a plug-in."""
    return type(part).__module__.startswith("motefx.")


Enabled = Annotated[bool, RARE]


def pick_form(given: Any, forms: dict[str, type[Model]], expected: str) -> Any:
    """Validates `given` as the model that its keys point to, such as a `Curve` for "keys".

    `forms` maps each telling key to its model, and `expected` describes them all for the error.
    """
    if isinstance(given, tuple(forms.values())):
        return given
    if not isinstance(given, dict) or not given:
        raise ValueError(f"{brief(given)} is not allowed: it should be {expected}")
    for key, form in forms.items():
        if key in given:
            return form.model_validate(given)
    known = {name for form in forms.values() for name in form.__pydantic_fields__}
    if stray := [key for key in given if key not in known]:
        raise ValueError(unknown("key", stray[0], forms))
    raise ValueError(f"{brief(given)} is not allowed: it should be {expected}")
