"""`make types`: write the stage's Python types as TypeScript, so that both sides are checked."""

import types
import typing
from collections.abc import Mapping
from typing import Any, Literal, Union, get_args, get_origin

import msgspec

from svmviz.core import changes
from svmviz.core.points import Value
from svmviz.stage import asking, specs, view
from svmviz.stage.bundle import WEB

PATH = WEB / "view.d.ts"
PLAIN = {
    **dict.fromkeys((int, float), "number"),
    **{str: "string", bytes: "string", bool: "boolean", type(None): "null", Any: "unknown"},
    **{specs.Packed: "Packed", Value: "Value"},
}
UNIONS = {"Change": changes.Sent, "BoardChange": changes.BoardChange, "Edit": changes.Edit}


def name_of(shape: Any) -> str:
    """Set, Text and the like are taken in a browser."""
    return shape.__name__ + "Change" * issubclass(shape, changes.Stamp)


def typescript(hint: Any, met: list[Any]) -> str:
    """Adds each shape that it names to `met`."""
    origin, parts = get_origin(hint), get_args(hint)
    if hint in PLAIN:
        return PLAIN[hint]
    if hint == changes.Sent:
        return "Change"
    if origin is Literal:
        return " | ".join(f'"{part}"' for part in parts)
    inner = [typescript(part, met) for part in parts if part is not ...]
    if origin in (Union, types.UnionType):
        return " | ".join(inner)
    if origin is list or parts[-1:] == (...,):
        return f"Array<{inner[0]}>"
    if origin is tuple:
        return f"[{', '.join(inner)}]"
    if origin in (dict, Mapping):
        return f"Record<string, {inner[1]}>"
    met += [] if hint in met else [hint]
    return name_of(hint)


def interface(shape: Any, met: list[Any]) -> str:
    if typing.is_typeddict(shape):
        tag, optional = [], shape.__optional_keys__
    else:
        tag = [f'kind: "{shape.__struct_config__.tag}"']
        optional = {field.name for field in msgspec.structs.fields(shape) if not field.required}
    fields = (
        f"{name}{'?' * (name in optional)}: {typescript(hint, met)}"
        for name, hint in typing.get_type_hints(shape).items()
    )
    return f"interface {name_of(shape)} {{ {'; '.join([*tag, *fields])} }}"


def declarations() -> str:
    found = (value for module in (specs, view, asking) for value in vars(module).values())
    met = list(dict.fromkeys(filter(typing.is_typeddict, found)))
    lines = ["// Written by `make types` from the view's and the changes' types. Do not edit."]
    for name, union in UNIONS.items():
        lines.append(
            f"type {name} = {' | '.join(typescript(one, met) for one in get_args(union))};"
        )
    lines += (interface(shape, met) for shape in met)  # which grows meanwhile
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PATH.write_text(declarations(), encoding="utf-8")
