"""Joins the stage's modules into one script.

Hosts load it from a blob URL or from inside a page, where relative imports do not resolve. Each
module keeps a scope of its own. A form of `import` or `export` that is not rewritten is an error.
"""

import json
import re
from functools import cache
from pathlib import Path

WEB = Path(__file__).with_name("web").resolve()
# The later one wins.
STYLES = (
    "stage",
    "buttons",
    "controls",
    "plots",
    "readout",
    "turn",
    "dialogs",
    "card",
    "author",
    "share",
    "layouts",
    "narrow",
    "slide",
    "room",
)
IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async )?function\*?|class|const) ([\w$]+)", re.MULTILINE)
UNREAD = re.compile(r"^\s*(?://.*)?", re.MULTILINE)  # indents, and lines of comment
LEFT_OVER = re.compile(r"^\s*(?:import|export)\b.*|\bimport\s*[(.].*", re.MULTILINE)
COMMENT = re.compile(r"/\*\*.*?\*/", re.DOTALL)
MESSAGE = re.compile(r'\bt\(\s*("(?:[^"\\]|\\.)*")')


def bundled(entry: Path) -> str:
    """A JavaScript expression whose value is an object of the entry's exports."""
    modules: dict[Path, str] = {}

    def include(path: Path, importers: tuple[Path, ...] = ()) -> int:
        if path in importers:
            raise ValueError(f"{path.name} imports itself, through {importers[-1].name}.")

        def link(found: re.Match[str]) -> str:
            number = include((path.parent / found[2]).resolve(), (*importers, path))
            return "const {{{}}} = $modules[{}];".format(re.sub(r"\sas\s", ": ", found[1]), number)

        if path not in modules:
            source = IMPORT.sub(link, COMMENT.sub("", path.read_text(encoding="utf-8")))
            names = ", ".join(name for _kind, name in EXPORT.findall(source))
            source = EXPORT.sub(r"\1 \2", source)
            if other := LEFT_OVER.search(source):
                raise ValueError(f"{path.name} cannot be bundled: {other[0].strip()}")
            modules[path] = f"$modules.push((() => {{\n{source}\nreturn {{{names}}};\n}})());"
        return list(modules).index(path)

    include(entry.resolve())
    body = UNREAD.sub("", "\n".join(modules.values()))
    return f"(($modules) => {{\n{body}\nreturn $modules.at(-1);\n}})([])"


@cache
def script() -> str:
    """JavaScript that defines the stage's elements, and `svmviz`, the way in for a host."""
    css = "".join((WEB / "style" / f"{name}.css").read_text(encoding="utf-8") for name in STYLES)
    code = bundled(WEB / "element.js")
    return f"const svmviz = {code}.install({json.dumps(UNREAD.sub('', css))});"


@cache
def stage_messages() -> tuple[str, ...]:
    """Every text that the stage passes to `t`."""
    return tuple(sorted({json.loads(literal) for literal in MESSAGE.findall(script())}))
