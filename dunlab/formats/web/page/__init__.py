"""One HTML file that shows some levels, with their main sliders, other seeds and Play.

Each level becomes a look, which brings its own JavaScript port. A level that has no port is
stored tile by tile, and can only be seen and played.
"""

import html
import json
from collections.abc import Iterable, Sequence

import numpy as np

from dunlab.core.errors import DunlabError, quoted
from dunlab.formats.ports import has_port, port
from dunlab.formats.ports.languages.javascript import JavaScript
from dunlab.formats.ports.members import member_name
from dunlab.formats.web.packing import packed
from dunlab.formats.web.painter import obstacle_settings
from dunlab.formats.web.play_data import play_art, stored_map
from dunlab.formats.web.sources import filled, module_source, style_source
from dunlab.model.level import Level
from dunlab.model.own_pieces import Own
from dunlab.model.settings import Param, Section, Value
from dunlab.recipes.recipe import Recipe

MOST_LOOKS = 100
_LONGEST_SIDE = 200  # of the size sliders, so that a phone keeps up with the thumb
_SIDES = ("width", "height")

_Document = dict[str, object]


def write_page(levels: Sequence[Level], names: Iterable[str] | None = None) -> bytes:
    if len(levels) > MOST_LOOKS:
        raise DunlabError(f"A web page holds at most {MOST_LOOKS} levels.")
    titles = _checked_names(levels, names)
    arts: dict[tuple[str, Own], int] = {}  # Looks of one theme and the same pieces share their art.
    ports: dict[bytes, int] = {}  # Looks that differ only in their seed or floor share a port.
    looks = []
    for level, title in zip(levels, titles, strict=True):
        numbers = [arts.setdefault((theme, level.draft.own), len(arts)) for theme in _themes(level)]
        looks.append({"name": title, "artByFloor": numbers, **_look(level, ports)})
    data = {
        "looks": looks,
        # A port has up to 400 kB of source, which packs to less than a third.
        "ports": [packed([np.frombuffer(source, np.uint8)], 9) for source in ports],
        "arts": [play_art(*each) for each in arts],
        "playStyle": style_source("formats/web/play/view.css"),
    }
    blanks = {
        "title": html.escape(", ".join(titles)),
        "style": style_source("formats/web/page/page.css"),
        # With no "<" in it, no name or seed can end the element that holds the data.
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        "script": module_source("formats/web/page/page.js"),
    }
    return filled("formats/web/page/page.html", blanks)


def _checked_names(levels: Sequence[Level], names: Iterable[str] | None) -> list[str]:
    given = [""] * len(levels) if names is None else [names] if isinstance(names, str) else names
    if not isinstance(given, Iterable) or len(given := list(given)) != len(levels):
        raise DunlabError(
            f"names must have one name for each of the {len(levels)} levels, not {quoted(names)}."
        )
    return [
        str(name).strip() or _default_name(each) for name, each in zip(given, levels, strict=True)
    ]


def _default_name(level: Level) -> str:
    recipe = level.storey.recipe if level.storey else level.recipe
    return f"{recipe.record.label} {recipe.seed}" if recipe else "Imported map"


def _has_port(level: Level) -> bool:
    return level.recipe is not None and has_port(level.recipe.record)


def _themes(level: Level) -> list[str]:
    """The theme of each floor. Where the seed would pick one, the look keeps the one it has."""
    if not (level.storey and _has_port(level)):
        return [level.theme]
    recipe, stack = level.storey.recipe, level.storey.stack
    themes = (str(stack.floor(recipe, n + 1).values["theme"]) for n in range(stack.count))
    return [level.theme if theme == "seed" else theme for theme in themes]


def _look(level: Level, ports: dict[bytes, int]) -> _Document:
    look: _Document = {"link": level.link, "obstacles": obstacle_settings(level.recipe)}
    if not (level.recipe and _has_port(level)):
        return look | {"stored": stored_map(level)}
    storey = level.storey
    recipe, stack = (storey.recipe, storey.stack) if storey else (level.recipe, None)
    [source] = port(recipe.replace(seed=0), "javascript", stack).values()
    return look | {
        "port": ports.setdefault(source, len(ports)),
        "seed": str(recipe.seed),  # JSON's numbers would lose the digits of a large one.
        "floor": storey.number if storey else 0,
        "controls": _controls(recipe),
    }


def _controls(recipe: Recipe) -> list[_Document]:
    """The sliders and switches of the app's first screen."""
    main = [param for param in recipe.params.values() if param.section is Section.MAIN]
    main += [recipe.params[side] for side in _SIDES if recipe.params[side] not in main]
    return [
        {
            "member": member_name(param, JavaScript()),
            "label": param.label,
            "help": param.help,
            "value": recipe.values[param.name],
            "stops": _stops(param, recipe.values[param.name]),
            "isShare": param.is_share,
        }
        for param in main
        if recipe.is_active(param.name) and (param.is_number or isinstance(param.default, bool))
    ]


def _stops(param: Param, value: Value) -> list[float] | None:
    """A slider's notches, with the look's own value among them. A switch has none."""
    if param.low is None or param.high is None:
        return None
    count = round((param.high - param.low) / param.step) + 1
    stops = param.stops or [round(param.low + n * param.step, 6) for n in range(count)]
    most = max(_LONGEST_SIDE, float(value)) if param.name in _SIDES else param.high
    return sorted({stop for stop in stops if stop <= most} | {float(value)})
