"""Maps side by side. A click on one opens it in the playground."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from dunlab.app import budget, state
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


@lru_cache(maxsize=192)
def summary(recipe: Recipe) -> Summary:
    with budget.turn(recipe.tiles):
        level = build(recipe)
        picture = screen_uri(draw_thumbnail(level, _THUMBNAIL_PIXELS))
        names = (*HEADLINE, *recipe.record.headline_swaps.values())
        stats = {name: stat_of(level, name) for name in names}
    warnings = tuple(in_designers_words(warning, level) for warning in level.warnings)
    return Summary(picture, caption(stats), stats, warnings)


def measured(recipe: Recipe, names: Sequence[str]) -> Mapping[str, float]:
    """Those stats of the recipe's level, and no others."""
    known = summary(recipe).stats
    rest = tuple(STATS[name] for name in names if name not in known)
    found = {**known, **_measured(recipe, rest)} if rest else known
    return {name: found[name] for name in names}


@lru_cache(maxsize=192)
def _measured(recipe: Recipe, stats: tuple[Stat, ...]) -> Mapping[str, float]:
    """Kept by the stats themselves, since saving a plug-in changes what a name means."""
    with budget.turn(recipe.tiles):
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

    component("maps/gallery")(
        key=key,
        data={
            "cards": [_card_data(card) for card in cards],
            "canPin": on_pin is not None,
        },
        on_open_change=state.event(key, "open", open_clicked),
        on_pin_change=state.event(key, "pin", pin_clicked),
    )


def _card_data(card: Card) -> dict[str, object]:
    maps = [
        {
            "picture": found.picture,
            "caption": "" if card.note else found.caption,
            "warning": " ".join(found.warnings),
        }
        for found in map(summary, card.recipes)
    ]
    title = card.title or f"Seed {card.recipes[0].seed}"
    return {"title": title, "note": card.note, "pinned": card.pinned, "maps": maps}
