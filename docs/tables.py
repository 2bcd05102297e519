"""Fills the docs' tables from the declarations: `python -m docs.tables`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mode

from dunlab.generators import GENERATORS
from dunlab.model.settings import Param, Section, as_text
from dunlab.model.stats import STATS
from dunlab.recipes.presets import PRESETS
from dunlab.render.overlays import OVERLAYS

PAGES = sorted(Path(__file__).parent.glob("*.md"))
# A mark is an unused link definition, because Streamlit would show an HTML comment as text.
_MARKED = re.compile(r"(\[//]: # \(table: ([\w-]+)\)\n).*?(\[//]: # \(end\))", re.DOTALL)
_PARAMS = {name: model.params for name, model in GENERATORS.items()}
_HOMES = {Section.SURFACES: "surfaces", Section.FURNITURE: "furniture", Section.COUNTS: "furniture"}


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _is_common(name: str) -> bool:
    return all(name in params for params in _PARAMS.values())


def _default(param: Param) -> str:
    if param.text:
        return "ours" if param.default else "none"
    if not _is_common(param.name):
        return as_text(param.default)
    each = {generator: as_text(params[param.name].default) for generator, params in _PARAMS.items()}
    usual = mode(each.values())
    others = ", ".join(f"{text} in `{name}`" for name, text in each.items() if text != usual)
    return f"{usual}, but {others}" if others else usual


def _home(generator: str, param: Param) -> str:
    """The name of the table that lists the setting."""
    return _HOMES.get(param.section, "common") if _is_common(param.name) else generator


def _settings(generator: str, home: str) -> str:
    rows = [
        (f"`{param.name}`", param.label, _default(param), param.expects, param.help)
        for param in _PARAMS[generator].values()
        if _home(generator, param) == home
    ]
    return _table(("setting", "in the app", "default", "takes", "effect"), rows)


TABLES = {
    **{f"settings-{generator}": _settings(generator, generator) for generator in GENERATORS},
    **{f"settings-{home}": _settings("cave", home) for home in ("common", *_HOMES.values())},
    "stats": _table(
        ("stat", "in the app", "meaning"),
        [
            (f"`{stat.name}`", stat.label, stat.meaning + " *On request.*" * stat.costly)
            for stat in STATS.values()
        ],
    ),
    "overlays": _table(
        ("overlay", "in a link", "shows"),
        [(overlay.label, f"`{name}`", overlay.meaning) for name, overlay in OVERLAYS.items()],
    ),
    "presets": _table(
        ("preset", "generator", "gives"),
        [(name, preset.recipe.generator, preset.blurb) for name, preset in PRESETS.items()],
    ),
}


def filled(text: str) -> str:
    return _MARKED.sub(lambda marked: f"{marked[1]}\n{TABLES[marked[2]]}\n{marked[3]}", text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(filled(page.read_text(encoding="utf-8")), encoding="utf-8")
