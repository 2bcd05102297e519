"""Maps side by side. A click on one opens it in the playground."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TypeVar

from dunlab.app import state
from dunlab.app.budget import views
from dunlab.app.budget.worker import steps
from dunlab.app.components.navigation import open_level
from dunlab.app.components.widgets import component, in_designers_words
from dunlab.core.seeds import Seed
from dunlab.measure.table import HEADLINE
from dunlab.model.level import stat_of
from dunlab.model.stats import STATS, Stat
from dunlab.recipes.pipeline import build
from dunlab.recipes.recipe import Recipe
from dunlab.render.legend import caption
from dunlab.render.map_figure import draw_thumbnail
from dunlab.render.pictures import screen_uri

_Result = TypeVar("_Result")
_THUMBNAIL_PIXELS = 320


@dataclass(frozen=True)
class Card:
    """One map, or the same seed under settings A and B."""

    recipes: Sequence[Recipe]
    title: str = ""  # by default, the seed
    note: str = ""  # by default, each map's route length and share of floor
    pinned: bool = False
    on_open: Callable[[], None] | None = None  # in place of opening its recipe


@dataclass(frozen=True)
class Summary:
    """What is worth keeping of a level that is shown small."""

    picture: str
    caption: str
    stats: Mapping[str, float]  # only the headline's: `level.stats` would keep the level alive
    warnings: tuple[str, ...]


def summaries(recipes: Iterable[Recipe]) -> list[Summary]:
    return _for_each(_summary, tuple(recipes), doing="Making the maps")


def measured(recipes: Sequence[Recipe], names: Sequence[str]) -> list[Mapping[str, float]]:
    """Those stats of each recipe's level, and no others."""
    known = [each.stats for each in summaries(recipes)]
    if rest := tuple(STATS[name] for name in names if any(name not in each for each in known)):
        more = _for_each(_measured, tuple(recipes), rest, doing="Measuring the maps")
        known = [{**old, **new} for old, new in zip(known, more, strict=True)]
    return [{name: each[name] for name in names} for each in known]


def _for_each(
    function: Callable[..., _Result], recipes: tuple[Recipe, ...], *arguments: object, doing: str
) -> list[_Result]:
    tiles = max(recipe.tiles for recipe in recipes)
    return views.made(
        _mapped, function, recipes, arguments, tiles=tiles, doing=doing, steps=len(recipes)
    )


def _mapped(
    function: Callable[..., _Result], recipes: Sequence[Recipe], arguments: Sequence[object]
) -> list[_Result]:
    return [function(recipe, *arguments) for recipe in steps(recipes)]


@lru_cache(maxsize=192)
def _summary(recipe: Recipe) -> Summary:
    level = build(recipe)
    picture = screen_uri(draw_thumbnail(level, _THUMBNAIL_PIXELS))
    names = (*HEADLINE, *recipe.record.headline_swaps.values())
    stats = {name: stat_of(level, name) for name in names}
    warnings = tuple(in_designers_words(warning, level) for warning in level.warnings)
    return Summary(picture, caption(stats), stats, warnings)


@lru_cache(maxsize=192)
def _measured(recipe: Recipe, stats: tuple[Stat, ...]) -> Mapping[str, float]:
    """Kept by the stats themselves, since saving a plug-in changes what a name means."""
    level = build(recipe)
    return {stat.name: stat_of(level, stat.name) for stat in stats}


def show_gallery(
    cards: Sequence[Card], *, key: str, on_pin: Callable[[Seed], None] | None = None
) -> None:
    """Titles and notes are plain text. The caller checks the budget."""

    def clicked(place: object) -> list[tuple[Card, Recipe]]:
        """The browser says which map, so it is looked up rather than trusted."""
        return [
            (card, recipe)
            for row, card in enumerate(cards)
            for side, recipe in enumerate(card.recipes)
            if place == [row, side]
        ]

    def open_clicked(place: object) -> None:
        for card, recipe in clicked(place):
            (card.on_open or partial(open_level, recipe))()

    def pin_clicked(place: object) -> None:
        for _, recipe in clicked(place):
            if on_pin:
                on_pin(recipe.seed)

    recipes = [recipe for card in cards for recipe in card.recipes]
    found = dict(zip(recipes, summaries(recipes), strict=True))
    component("maps/gallery")(
        key=key,
        data={
            "cards": [_card_data(card, [found[each] for each in card.recipes]) for card in cards],
            "canPin": on_pin is not None,
        },
        on_open_change=state.event(key, "open", open_clicked),
        on_pin_change=state.event(key, "pin", pin_clicked),
    )


def _card_data(card: Card, sides: Sequence[Summary]) -> dict[str, object]:
    maps = [
        {
            "picture": found.picture,
            "caption": "" if card.note else found.caption,
            "warning": " ".join(found.warnings),
        }
        for found in sides
    ]
    title = card.title or f"Seed {card.recipes[0].seed}"
    return {"title": title, "note": card.note, "pinned": card.pinned, "maps": maps}
