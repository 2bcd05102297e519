"""Every export format, in one table."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any, Literal

from dunlab.core.errors import DunlabError, either, quoted, suggestion
from dunlab.formats.editors.ldtk.write import write_ldtk
from dunlab.formats.editors.tiled.write import write_tmj, write_tmx
from dunlab.formats.exporting.file_names import recipe_stem
from dunlab.formats.exporting.own_tileset import write_template
from dunlab.formats.exporting.spreadsheet import pieces_csv
from dunlab.formats.godot.project import write_project
from dunlab.formats.godot.scene import write_scene
from dunlab.formats.grids.moving_ai import write_moving_ai
from dunlab.formats.grids.png import write_png
from dunlab.formats.grids.table import write_csv
from dunlab.formats.grids.text import write_text
from dunlab.formats.native.level_json import write_json
from dunlab.formats.native.recipe_file import write_recipe_file
from dunlab.formats.ports import LANGUAGES, port
from dunlab.formats.web.page import MOST_LOOKS, write_page
from dunlab.formats.web.phaser import write_game
from dunlab.model.level import Level, Storey
from dunlab.recipes.recipe import Recipe, own_of
from dunlab.recipes.stack import Stack

MOST_ON_A_SHEET = 100
FOUNDRY_TILE_SIZE = 100  # Its importer lays this grid, whatever the file says.
LEAST_ON_A_TABLETOP = 20  # pixels a tile


@dataclass(frozen=True)
class Format:
    """An export format. It has exactly one of the three writers.

    `write` makes a file of each level, `write_floors` a file of each dungeon's floors, and
    `write_all` any number of files from all the levels.
    """

    label: str
    suffix: str
    about: str
    write: Callable[..., bytes] | None = None
    write_floors: Callable[..., bytes] | None = None  # takes a list: floors, or a lone level
    write_all: Callable[..., Mapping[str, bytes]] | None = None  # takes an iterator
    is_folder: bool = False  # `write_all` gives several files
    has_tileset: bool = False  # a picture that goes beside the files
    tile_size: int | None = None  # the default, where there is a choice
    least_tile_size: int = 1  # The default shrinks below it only if it must.
    expected_tile_size: int | None = None  # by importers, and so the default wherever it fits
    takes_rules: bool = False
    prints_names: bool = False  # of the designer's pieces, which needs a font that has them
    options: tuple[str, ...] = ()  # its writer's own keywords, passed on only if given

    def file_count(self, levels: int, dungeons: int) -> int:
        """How many files an export has, without the tileset and with a folder counted as one."""
        return levels if self.write else dungeons if self.write_floors else 1


def dungeons(levels: Iterable[Level]) -> Iterator[list[Level]]:
    """Floors of one stack that follow each other downwards go together. Other levels are alone."""
    group: list[Level] = []
    for level in levels:
        if group and not _is_below(level.storey, group[-1].storey):
            yield group
            group = []
        group.append(level)
    if group:
        yield group


def _is_below(floor: Storey | None, above: Storey | None) -> bool:
    if floor is None or above is None:
        return False
    return (floor.recipe, floor.stack) == (above.recipe, above.stack) and (
        floor.number > above.number
    )


def _recipe_of(level: Level) -> Recipe:
    if level.recipe is None:
        raise DunlabError("This map came from a file, not from settings, so it has no recipe.")
    return level.recipe


def _write_recipe(level: Level, rules: Sequence[str]) -> bytes:
    return write_recipe_file(_recipe_of(level), rules)


def _origin_of(level: Level) -> tuple[Recipe, Stack | None]:
    return (level.storey.recipe, level.storey.stack) if level.storey else (_recipe_of(level), None)


def _shared_origin(levels: Iterator[Level]) -> tuple[Recipe, Stack | None]:
    """The settings that the levels share, with the first one's seed. A floor brings its stack."""
    recipe, stack = _origin_of(next(levels))
    for other, its_stack in map(_origin_of, levels):
        if (other.settings, its_stack) != (recipe.settings, stack):
            raise DunlabError(
                "A port holds one set of settings, and these levels differ in theirs."
            )
    return recipe, stack


def _write_pieces(levels: Iterator[Level]) -> Mapping[str, bytes]:
    """A floor gives the table of its whole stack."""
    level = next(levels)
    own = own_of(level.storey.recipe) if level.storey else level.draft.own
    return {"pieces.csv": pieces_csv(own)}


def _write_port(language: str, levels: Iterator[Level]) -> Mapping[str, bytes]:
    recipe, stack = _shared_origin(levels)
    return port(recipe, language, stack)


def _write_project(levels: Iterator[Level], **options: Any) -> Mapping[str, bytes]:
    return write_project(*_shared_origin(levels), **options)


def small_tile_warning(tile_size: int) -> str:
    if tile_size >= LEAST_ON_A_TABLETOP:
        return ""
    return (
        f"The picture has {tile_size} pixels a tile, and Foundry takes no fewer than "
        f"{LEAST_ON_A_TABLETOP}. Choose a larger tile size or a smaller map."
    )


# The next four writers need matplotlib, which is slow to import.
def _write_uvtt(level: Level, tile_size: int, **options: Any) -> bytes:
    from dunlab.formats.tabletop.uvtt import write_uvtt

    if warning := small_tile_warning(tile_size):
        warnings.warn(warning, stacklevel=1)
    return write_uvtt(level, tile_size, **options)


def _write_gm_pack(floors: Sequence[Level], **options: Any) -> bytes:
    from dunlab.formats.tabletop.gm_pack import write_gm_pack

    return write_gm_pack(floors, **options)


def _write_vector(suffix: Literal["svg", "pdf"], level: Level) -> bytes:
    from dunlab.formats.tabletop.one_page import write_one_page

    return write_one_page(level, suffix)


def _write_contact_sheet(levels: Iterator[Level]) -> Mapping[str, bytes]:
    from dunlab.render.sheets import contact_sheet

    shown = list(islice(levels, MOST_ON_A_SHEET + 1))
    if len(shown) > MOST_ON_A_SHEET:
        raise DunlabError(f"A contact sheet holds at most {MOST_ON_A_SHEET} maps.")
    return {"contact-sheet.png": contact_sheet(shown)}


def _write_web_page(levels: Iterator[Level], names: Any = None) -> Mapping[str, bytes]:
    # The page can show every floor of a dungeon, so one stands for all, unless each has a name.
    looks = levels if names is not None else (floors[0] for floors in dungeons(levels))
    shown = list(islice(looks, MOST_LOOKS + 1))
    stem = recipe_stem(_origin_of(shown[0])[0]) if shown[0].recipe else "map"
    return {f"{stem if len(shown) == 1 else f'{len(shown)}-looks'}.html": write_page(shown, names)}


def _write_phaser_game(levels: Iterator[Level], **options: Any) -> Mapping[str, bytes]:
    first = next(levels)
    return write_game(*_shared_origin(chain([first], levels)), first.theme, **options)


_ART = ("tileset",)  # The writer gets a `Tileset`, to pass to `atlas_of`.
_TILED = "Tile layers, typed objects and rooms, with the tileset picture."
_PRINT = "A black-on-white plan with a legend, which prints sharply at any size."
FORMATS = {
    "tmx": Format("Tiled map", "tmx", _TILED, write_tmx, has_tileset=True, options=_ART),
    "tmj": Format("Tiled JSON map", "tmj", _TILED, write_tmj, has_tileset=True, options=_ART),
    "ldtk": Format(
        "LDtk project",
        "ldtk",
        "An IntGrid with rules, entities with fields, and floors as levels.",
        write_floors=write_ldtk,
        has_tileset=True,
        options=_ART,
    ),
    "godot4-scene": Format(
        "Godot 4 scene",
        "tscn",
        "Tiles with collision, a marker for each entity, and the rooms. Needs Godot 4.3 or later.",
        write_scene,
        has_tileset=True,
        options=_ART,
    ),
    "godot4-project": Format(
        "Godot 4 project",
        "zip",
        "A small game to open and play, which makes each level at run time from these settings.",
        write_all=_write_project,
        is_folder=True,
        options=_ART,
    ),
    "uvtt": Format(
        "Universal VTT",
        "dd2vtt",
        "A battle map with walls, doors and lights, for Foundry and other virtual tabletops.",
        _write_uvtt,
        tile_size=64,
        least_tile_size=LEAST_ON_A_TABLETOP,
        expected_tile_size=FOUNDRY_TILE_SIZE,
        options=_ART,
    ),
    "png": Format(
        "Picture",
        "png",
        "The map as drawn. It loads back as the level.",
        write_png,
        tile_size=16,
        options=_ART,
    ),
    "svg": Format(
        "Vector drawing", "svg", _PRINT, partial(_write_vector, "svg"), prints_names=True
    ),
    "pdf": Format("Page to print", "pdf", _PRINT, partial(_write_vector, "pdf"), prints_names=True),
    "gm-pack": Format(
        "Game master's pack",
        "pdf",
        "A numbered map, a key to each room, and a players' map with no spoilers.",
        write_floors=_write_gm_pack,
        prints_names=True,
        options=("title", "paper", "battle_map"),
    ),
    "contact-sheet": Format(
        "Contact sheet",
        "png",
        "All the maps in one picture, with captions.",
        write_all=_write_contact_sheet,
    ),
    "web-page": Format(
        "Web page",
        "html",
        "One file for any browser, with the maps, their main sliders, other seeds and Play.",
        write_all=_write_web_page,
        options=("names",),
    ),
    "phaser": Format(
        "Phaser game",
        "zip",
        "A small game for the browser, which makes a new level from these settings at each load.",
        write_all=_write_phaser_game,
        is_folder=True,
        options=_ART,
    ),
    "tileset-template": Format(
        "Tileset template",
        "png",
        "A labelled picture to paint your own tiles on.",
        write_all=write_template,
        tile_size=16,
    ),
    "json": Format(
        "dunlab level",
        "json",
        "The whole level: tiles, entities, areas, stats and settings.",
        write_json,
    ),
    "csv": Format(
        "Grid of numbers",
        "csv",
        "0 void, 1 floor, 2 wall, 3 obstacle, and surfaces from 101.",
        write_csv,
    ),
    "pieces": Format(
        "Your pieces", "csv", "Their table, for a spreadsheet.", write_all=_write_pieces
    ),
    "text": Format("Text", "txt", "One character for each tile, surface or entity.", write_text),
    "movingai": Format(
        "Moving AI map", "map", "Tiles only, for pathfinding tools.", write_moving_ai
    ),
    "recipe": Format(
        "Recipe",
        "toml",
        "The settings and rules, to keep in your game's repository.",
        _write_recipe,
        takes_rules=True,
    ),
    **{
        name: Format(
            f"Code for {language.engine}",
            language.suffix,
            "The generator as one source file, with its furniture.",
            write_all=partial(_write_port, name),
        )
        for name, language in LANGUAGES.items()
    },
}
# A suffix stands for the first format that has it.
BY_SUFFIX = {entry.suffix: entry for entry in reversed(FORMATS.values())} | {
    "uvtt": FORMATS["uvtt"],
    "gd": FORMATS["godot4-script"],
}


def find_format(name: str) -> Format:
    """The format with this name or file suffix."""
    wanted = str(name).strip().lower().removeprefix(".")
    if found := FORMATS.get(wanted) or BY_SUFFIX.get(wanted):
        return found
    raise DunlabError(
        f"The format must be {either(FORMATS)}, not {quoted(name)}.{suggestion(wanted, FORMATS)}"
    )
