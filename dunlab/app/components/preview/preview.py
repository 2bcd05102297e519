"""Tells the browser what it needs to preview the maps on the page. See preview.js.

Each run sends only the sliders' values, and the names of the larger things that a preview is made
with: the port, the art and the worker's code. The browser asks for those that it lacks.
"""

import hashlib
import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from dunlab.app import state
from dunlab.app.components.maps.gallery import ART_SIZES, FLAT_PIXELS
from dunlab.app.components.settings.controls import is_slider, ramp_key, setting_key
from dunlab.app.components.widgets import component, script
from dunlab.core.seeds import seed_number
from dunlab.formats.ports import has_port, port
from dunlab.formats.ports.languages.javascript import JavaScript
from dunlab.formats.ports.members import member_name
from dunlab.formats.web.painter import obstacle_settings, theme_data
from dunlab.recipes.pipeline import build
from dunlab.recipes.recipe import Recipe, own_of
from dunlab.recipes.stack import Stack
from dunlab.render.map_figure import TILE_SIZES

_KEY = "preview"
_MOST_TILES = 1_000_000  # in all the maps together
# The gallery's sizes of tile, in the form of the viewer's `TILE_SIZES`.
_GALLERY_SIZES = [(size, _MOST_TILES, side) for side, size in ART_SIZES.items()]
_GALLERY_SIZES += [(size, _MOST_TILES, FLAT_PIXELS // size) for size in (3, 2)]


class Shown(NamedTuple):
    """A map on the page, which is made from settings A or B with this seed."""

    recipe: Recipe
    is_b: bool = False
    floor: int = 0  # of the stack, or 0 for the lone level


class _Supplies(dict[str, Callable[[], object]]):
    """What the browser may ask for, by name."""

    def offer(self, identity: object, make: Callable[[], object]) -> str:
        name = hashlib.sha256(repr(identity).encode()).hexdigest()[:16]
        self[name] = make
        return name


class _Asked(set[str]):
    """The supplies that the browser has asked for, and has not yet been sent."""

    def take(self, names: object) -> None:
        self.update(map(str, names) if isinstance(names, list) else ())


def show_preview(target: str, maps: Sequence[Shown], stack: Stack | None = None) -> None:
    """Call it after the viewer or the gallery whose key is `target`, with its maps in order."""
    if sum(each.recipe.tiles for each in maps) > _MOST_TILES:
        return
    supplies = _Supplies(worker=partial(script, "preview/worker"))
    recipes = {each.is_b: each.recipe for each in maps if has_port(each.recipe.record)}
    sides = {is_b: _side(recipe, is_b, stack, supplies) for is_b, recipe in recipes.items()}
    data: dict[str, object] = {
        "target": target,
        "tileSizes": _GALLERY_SIZES if target == "gallery" else TILE_SIZES,
        "sides": [sides.get(is_b) for is_b in (False, True)],
        "maps": [_map(each, stack, supplies) for each in maps],
        "needs": list(supplies),
    }
    asked = state.part(_Asked)
    data["supplies"] = {name: make() for name, make in supplies.items() if name in asked}
    state.listen("preview lacks", asked.take, keeps_notices=True)
    component("preview/preview")(key=_KEY, data=json.dumps(data).encode())
    asked.clear()


def _side(recipe: Recipe, is_b: bool, stack: Stack | None, supplies: _Supplies) -> object:
    """Settings A or B: a port, and the values to set on it, by the keys of their sliders."""
    params, sliders = recipe.params, {}
    fixed: dict[str, object] = {}  # what the port's source must have right
    settings = [(name, "", value) for name, value in recipe.values.items()]
    for name, prefix, value in settings + [(n, "last_", v) for n, v in (stack.to if stack else ())]:
        fixed[prefix + name] = None if is_slider(params[name]) else value
        if is_slider(params[name]):
            generator = recipe.generator
            key = ramp_key(generator, name) if prefix else setting_key(generator, name, is_b)
            sliders[key] = {
                "name": prefix + name,
                "member": member_name(params[name], JavaScript(), prefix),
                "served": value,
                "hasStops": bool(params[name].stops),
            }
    # A plug-in that is saved again has a new record.
    identity = recipe.generator, id(recipe.record), fixed, stack and stack.count
    return {"port": supplies.offer(identity, partial(_port, recipe, stack)), "sliders": sliders}


def _port(recipe: Recipe, stack: Stack | None) -> str:
    [source] = port(recipe, "javascript", stack).values()
    return source.decode()


def _map(shown: Shown, stack: Stack | None, supplies: _Supplies) -> object:
    own = stack.floor(shown.recipe, shown.floor) if stack else shown.recipe
    art = _theme_of(own), own_of(own)
    return {
        "side": int(shown.is_b),
        "floor": shown.floor,
        # As text, since JSON's numbers cannot hold 64 bits.
        "seed": str(seed_number(shown.recipe.seed)),
        "art": supplies.offer(art, partial(theme_data, *art)),
        "settings": obstacle_settings(own),
    }


def _theme_of(recipe: Recipe) -> str:
    """A theme that the seed picks is the same on any map, so the smallest will tell it."""
    if (theme := str(recipe.values["theme"])) != "seed":
        return theme
    return build(Recipe.of("cave", recipe.seed, theme=theme, width=8, height=8)).theme
