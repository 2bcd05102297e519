"""Maps side by side, on cards. A click on a map opens it, and its star keeps it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from dunlab.app import state
from dunlab.app.budget import views
from dunlab.app.components.maps.viewer import legend_entries
from dunlab.app.components.navigation import open_level
from dunlab.app.components.widgets import component, in_designers_words
from dunlab.app.state import kept
from dunlab.measure.table import HEADLINE
from dunlab.model.level import Level, stat_of
from dunlab.model.stats import STATS, Stat
from dunlab.recipes.kept import LONGEST_NAME, Look
from dunlab.recipes.pipeline import build
from dunlab.recipes.recipe import Recipe
from dunlab.render.legend import caption, map_legend
from dunlab.render.map_figure import draw_thumbnail
from dunlab.render.pictures import screen_uri

FLAT_PIXELS = 320  # the longer side of a map that has too many tiles for its art to be seen
ART_SIZES = {40: 16, 80: 8}  # the most tiles along a side: the pixels of a tile
_OPEN_HINT = "○ start, ◇ exit. Click a map to open it in the playground."


class Button(NamedTuple):
    label: str
    name: str  # for a screen reader, which does not see what card it is on
    hint: str
    act: Callable[[], object]
    is_on: bool | None = None  # for a switch


@dataclass(frozen=True)
class Card:
    """One map, or the same seed under settings A and B."""

    recipes: Sequence[Recipe]
    title: str = ""  # by default, the seed
    note: str = ""  # by default, each map's route length and share of floor
    on_open: Callable[[], None] | None = None  # in place of opening its recipe
    look: Look | None = None  # what its star keeps, if that is more than its recipe
    key: str = ""  # what tells it from the other cards, if its title does not
    buttons: Sequence[Button] = ()
    on_rename: Callable[[str], None] | None = None  # Such a card is kept, and has no star.


@dataclass(frozen=True)
class Summary:
    """What a card needs of a level, which is small enough to cache."""

    picture: str
    caption: str
    stats: Mapping[str, float]  # only the headline's: `level.stats` would keep the level alive
    warnings: tuple[str, ...]
    legend: Sequence[tuple[str, str]]  # labels and their pictures
    is_flat: bool


def summaries(recipes: Iterable[Recipe]) -> list[Summary]:
    listed = list(recipes)
    tiles = max(recipe.tiles for recipe in listed)
    return views.for_each(_summary, listed, tiles=tiles, doing="Making the maps")


def measured(recipes: Sequence[Recipe], names: Sequence[str]) -> list[Mapping[str, float]]:
    """Those stats of each recipe's level, and no others."""
    known = [each.stats for each in summaries(recipes)]
    if rest := tuple(STATS[name] for name in names if any(name not in each for each in known)):
        tiles = max(recipe.tiles for recipe in recipes)
        more = views.for_each(_measured, recipes, rest, tiles=tiles, doing="Measuring the maps")
        known = [{**old, **new} for old, new in zip(known, more, strict=True)]
    return [{name: each[name] for name in names} for each in known]


@lru_cache(maxsize=192)
def _summary(recipe: Recipe) -> Summary:
    level = build(recipe)
    side, tile = max(level.width, level.height), _art_size(level)
    picture = screen_uri(draw_thumbnail(level, side * tile or FLAT_PIXELS))
    legend = legend_entries(map_legend(level, tile or 1))
    names = (*HEADLINE, *recipe.record.headline_swaps.values())
    stats = {name: stat_of(level, name) for name in names}
    warnings = tuple(in_designers_words(warning, level) for warning in level.warnings)
    return Summary(picture, caption(stats), stats, warnings, legend, is_flat=not tile)


def _art_size(level: Level) -> int:
    """0 if a card would show the tiles so small that flat colours read better."""
    side = max(level.width, level.height)
    return next((size for most, size in ART_SIZES.items() if side <= most), 0)


@lru_cache(maxsize=192)
def _measured(recipe: Recipe, stats: tuple[Stat, ...]) -> Mapping[str, float]:
    """The cache is keyed by stats and not by names, as saving a plug-in changes their meaning."""
    level = build(recipe)
    return {stat.name: stat_of(level, stat.name) for stat in stats}


def show_gallery(
    cards: Sequence[Card], *, key: str, hint: str = _OPEN_HINT, is_compact: bool = False
) -> None:
    """All text is plain, and compact cards show no title. The caller checks the budget."""
    by_key: dict[str, Card] = {}
    for place, card in enumerate(cards):
        name = card.key or _title(card)
        by_key[f"{name} {place}" if name in by_key else name] = card

    def take(click: object) -> None:
        """The browser names the card, so a click on one that has gone does nothing."""
        if isinstance(click, dict) and (card := by_key.get(str(click.get("card")))):
            _do(card, click)

    state.listen(event_name := f"click in {key}", take)

    recipes = [recipe for card in cards for recipe in card.recipes]
    found = dict(zip(recipes, summaries(recipes), strict=True))
    component("maps/gallery")(
        key=key,
        data={
            "eventName": event_name,
            "cards": [_card_data(name, card, found) for name, card in by_key.items()],
            "legend": [] if is_compact else _legend(found.values()),
            "hint": hint,
            "isCompact": is_compact,
            "longestName": LONGEST_NAME,
        },
    )


def _legend(maps: Iterable[Summary]) -> list[tuple[str, str]]:
    """The art, then the flat colours, as far as any of the maps uses them."""
    icons = {(each.is_flat, label): icon for each in maps for label, icon in each.legend}
    return [(label, icon) for (_, label), icon in sorted(icons.items())]


def _do(card: Card, click: Mapping[str, object]) -> None:
    verb, value = click.get("verb"), click.get("value")
    if verb == "rename" and card.on_rename:
        card.on_rename(str(value))
    for button in card.buttons:
        if (verb, value) == ("press", button.label):
            button.act()
    for side, recipe in enumerate(card.recipes):
        if (verb, value) == ("open", side):
            (card.on_open or partial(open_level, recipe))()
        elif (verb, value) == ("keep", side):
            kept.keep(_look(card, recipe))
        elif (verb, value) == ("remove", side):
            kept.remove(_look(card, recipe))


def _title(card: Card) -> str:
    return card.title or f"Seed {card.recipes[0].seed}"


def _look(card: Card, recipe: Recipe) -> Look:
    return card.look or kept.look_of(recipe)


def _card_data(key: str, card: Card, known: Mapping[Recipe, Summary]) -> dict[str, object]:
    maps = [
        {
            "picture": found.picture,
            "caption": card.note if len(card.recipes) == 1 and card.note else found.caption,
            "warning": " ".join(found.warnings),
            "isKept": bool(kept.find(_look(card, recipe))),
        }
        for recipe, found in ((each, known[each]) for each in card.recipes)
    ]
    return {
        "key": key,
        "title": _title(card),
        "note": card.note if len(card.recipes) > 1 else "",
        "canRename": bool(card.on_rename),
        "buttons": [
            {"label": each.label, "name": each.name, "hint": each.hint, "isOn": each.is_on}
            for each in card.buttons
        ],
        "maps": maps,
    }
