"""Levels as named files, in any of the export formats."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence

from dunlab.analysis.rules import parse_rules
from dunlab.core.errors import DunlabError, either, quoted, whole_number
from dunlab.formats.exporting.atlas import Atlas, atlas_of
from dunlab.formats.exporting.file_names import stem_of_all, unused
from dunlab.formats.exporting.overwriting import with_checksum
from dunlab.formats.exporting.own_tileset import Picture, tileset_of
from dunlab.formats.exporting.registry import FORMATS, Format, dungeons, find_format
from dunlab.model.level import Level

TILE_SIZES = (1, 2, 4, 8, 16, 32, 48, 64, 128, 256)  # the usual ones; any up to the last is taken
COMFORTABLE_PIXELS = 4096**2
MOST_PIXELS = 8192**2
_LONGEST_TEXTURE = 16_384  # pixels, on the usual graphics card

Files = Iterator[tuple[str, bytes]]


def export(
    levels: Level | Iterable[Level],
    format: str,
    *,
    tile_size: int | None = None,
    rules: str | Iterable[str] = (),
    name: str | None = None,
    tileset: Picture | None = None,
    title: str | None = None,
    paper: str | None = None,
    battle_map: bool = False,
    names: Iterable[str] | None = None,
) -> dict[str, bytes]:
    """A level, or several, as files by name. The same level gives the same bytes.

    `tile_size` is in pixels, for `png` and `uvtt`. `rules` go into a `recipe`. `name` takes the
    place of the generator and seed in a level's file name. `tileset` is the path or the bytes of
    your own art, painted on the `tileset-template`. A `gm-pack` has a `title` and is on `paper`,
    `a4` or `letter`, and `battle_map` adds the players' map at one inch a square. `names` has a
    title for each level of a `web-page`.

    >>> import dunlab
    >>> list(dunlab.export(dunlab.generate("cave", seed=7), "tmx"))
    ['cave-7.tmx', 'dunlab-tiles-dungeon.png']
    """
    if rules := _rule_lines(rules):
        levels = list(_checked_levels(levels))
        for level in levels:
            parse_rules(rules, level.recipe)
    chosen = find_format(format)
    options = {"tileset": tileset, "paper": paper, "battle_map": battle_map, "names": names}
    options["title"] = title
    return dict(files_of(levels, chosen, tile_size=tile_size, rules=rules, name=name, **options))


def files_of(
    levels: Level | Iterable[Level],
    format: Format,
    *,
    tile_size: int | None = None,
    rules: str | Iterable[str] = (),
    name: str | None = None,
    **options: object,
) -> Files:
    """Like `export`, but a file at a time, so that many levels need no more memory than one."""
    if tile_size is not None and format.tile_size is None:
        raise DunlabError("Only png and uvtt, and the tileset-template, take a tile size.")
    options = _given_options(format, options)
    checked = _checked_levels(levels)
    art = None
    if "tileset" in options:
        art = options["tileset"] = tileset_of(options["tileset"])
    if format.write_all:
        if format.tile_size:
            options["tile_size"] = format.tile_size if tile_size is None else tile_size
        yield from format.write_all(checked, **options).items()
        return
    if format.takes_rules:
        options["rules"] = _rule_lines(rules)
    stems: set[str] = set()
    atlases: dict[str, Atlas] = {}
    for group in dungeons(checked) if format.write_floors else ([level] for level in checked):
        if format.tile_size:
            own_size = art.tile_size if art else None
            options["tile_size"] = _checked_tile_size(group[0], tile_size, format, own_size)
        if format.prints_names:
            _warn_of_missing_fonts(group, str(options.get("title", "")))
        stems.add(stem := unused(stem_of_all(group, str(name or "")), stems))
        if format.write_floors:
            data = format.write_floors(group, **options)
        elif format.write:
            data = format.write(group[0], **options)
        yield f"{stem}.{format.suffix}", with_checksum(data, format)
        if format.has_tileset:
            atlases |= {(atlas := atlas_of(level, art)).name: atlas for level in group}
    for image in sorted(atlases):
        yield image, atlases[image].png()


def _warn_of_missing_fonts(levels: Sequence[Level], title: str) -> None:
    from dunlab.render.lettering import missing_font_warning  # It imports matplotlib.

    if warning := missing_font_warning(levels, title):
        warnings.warn(warning, stacklevel=1)


def _given_options(format: Format, options: Mapping[str, object]) -> dict[str, object]:
    """None and False stand for an option that was left out."""
    given = {key: value for key, value in options.items() if not (value is None or value is False)}
    for key in given:
        if key not in format.options:
            takers = [name for name, each in FORMATS.items() if key in each.options]
            raise DunlabError(f"The option {key} goes only with {either(takers)}.")
    return given


def zipped(files: Files) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipper:
        for name, data in files:
            entry = zipfile.ZipInfo(name)  # dated 1980, so that the bytes do not depend on the day
            entry.external_attr = 0o644 << 16
            zipper.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def tile_sizes_within(tiles: int, pixels: int) -> list[int]:
    """The usual sizes at which a map of so many tiles has at most so many pixels."""
    return [size for size in TILE_SIZES if size == 1 or tiles * size**2 <= pixels]


def offered_tile_sizes(
    width: int, height: int, format: Format, art: int | None = None, most_pixels: int = MOST_PIXELS
) -> tuple[list[int], int]:
    """The tile sizes that suit a map, and the one to use unless another is asked for.

    `art` is the tile size of the designer's own tileset, if there is one.
    """
    tiles, least = width * height, format.least_tile_size
    most_pixels = min(most_pixels, MOST_PIXELS)
    sizes = tile_sizes_within(tiles, min(COMFORTABLE_PIXELS, most_pixels))
    if sizes[-1] < least and tiles * least**2 <= most_pixels:
        sizes.append(least)
    preferred = min(art if art and art >= least else format.tile_size or 1, sizes[-1])
    if (best := format.expected_tile_size) and (
        tiles * best**2 <= most_pixels and max(width, height) * best <= _LONGEST_TEXTURE
    ):
        sizes.append(preferred)
        preferred = best
    return sorted({preferred, *(size for size in sizes if size >= least)}), preferred


def _checked_tile_size(level: Level, size: object, format: Format, art: int | None = None) -> int:
    if size is None:
        return offered_tile_sizes(level.width, level.height, format, art)[1]
    most = min(int((MOST_PIXELS // level.tiles.size) ** 0.5), TILE_SIZES[-1])
    return whole_number(f"For a {level.width} x {level.height} map, the tile size", size, 1, most)


def _checked_levels(levels: object) -> Iterator[Level]:
    is_empty = True
    is_several = isinstance(levels, Iterable) and not isinstance(levels, str)
    for level in levels if is_several else [levels]:  # type: ignore[attr-defined]
        if not isinstance(level, Level):
            raise DunlabError(f"Export takes a level or a list of levels, not {quoted(level)}.")
        is_empty = False
        yield level
    if is_empty:
        raise DunlabError("There are no levels to export.")


def _rule_lines(rules: str | Iterable[str]) -> list[str]:
    text = rules if isinstance(rules, str) else "\n".join(map(str, rules))
    return [line.strip() for line in text.splitlines() if line.strip()]
