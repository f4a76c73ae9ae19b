"""`make types`: write the stage's Python types as TypeScript, so that both sides are checked."""

import types
import typing
from collections.abc import Mapping
from typing import Any, Literal, Union, get_args, get_origin

from svmviz.core.documents import Points
from svmviz.core.points import Value
from svmviz.stage import specs, view
from svmviz.stage.bundle import WEB

PATH = WEB / "view.d.ts"
PLAIN = {
    **dict.fromkeys((int, float), "number"),
    **{str: "string", bool: "boolean", type(None): "null", Any: "unknown"},
    **{specs.Packed: "Packed", Value: "Value"},
}


def typescript(hint: Any) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if hint in PLAIN:
        return PLAIN[hint]
    if origin is Literal:
        return " | ".join(f'"{part}"' for part in parts)
    if origin in (Union, types.UnionType):
        return " | ".join(map(typescript, parts))
    if origin is list or parts[-1:] == (...,):
        return f"Array<{typescript(parts[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(typescript, parts))}]"
    if origin in (dict, Mapping):
        return f"Record<string, {typescript(parts[1])}>"
    assert typing.is_typeddict(hint), hint
    return hint.__name__


def declarations() -> str:
    found = (value for module in (specs, view) for value in vars(module).values())
    lines = ["// Written by `make types` from svmviz/stage/view.py and specs.py. Do not edit."]
    for shape in dict.fromkeys([Points, *filter(typing.is_typeddict, found)]):
        fields = (
            f"{name}{'?' * (name in shape.__optional_keys__)}: {typescript(hint)}"
            for name, hint in typing.get_type_hints(shape).items()
        )
        lines.append(f"interface {shape.__name__} {{ {'; '.join(fields)} }}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PATH.write_text(declarations(), encoding="utf-8")
