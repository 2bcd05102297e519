"""Maps that a game keeps in JSON as a plain array of rows, alone or among other members."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from dunlab.core.errors import DunlabError, quoted
from dunlab.formats.grids.lines import usual
from dunlab.formats.grids.table import cell_layer
from dunlab.formats.grids.text import raw_map_of_glyphs
from dunlab.formats.grids.text_rows import glyph_layer
from dunlab.formats.importing.raw_map import Layer, RawMap, one_point_a_tile
from dunlab.formats.importing.reading import MOST_LAYERS, Limits

_DEEPEST = 4


def read_arrays(document: object, limits: Limits) -> RawMap:
    """Each grid is a layer, named by its place in the file."""
    misfits: list[tuple[int, str]] = []
    grids = dict(islice(_grids(document, "", 0, {}, misfits), MOST_LAYERS + 1))
    if len(grids) > MOST_LAYERS:
        raise DunlabError(f"The file has over {MOST_LAYERS} arrays of rows, too many for a map.")
    sizes = [len(rows) * max(map(len, rows)) for rows in grids.values()]
    if misfits and max(misfits)[0] > max(sizes, default=0):
        raise DunlabError(max(misfits)[1])
    if not grids:
        raise DunlabError(
            "This JSON file holds no map. It is not from dunlab, Tiled, LDtk, donjon or One Page "
            "Dungeon, and has no array of rows."
        )
    limits.check_unpacked(sum(sizes))
    raw_map = raw_map_of_glyphs(
        [_layer(name or "map", rows, limits) for name, rows in grids.items()]
    )
    return raw_map if len(grids) == 1 else replace(raw_map, tiles=None)


def _grids(
    node: object, name: str, depth: int, size: dict[str, Any], misfits: list[tuple[int, str]]
) -> Iterator[tuple[str, Any]]:
    """`size` has the nearest width and height. A flat list that does not fit it is a misfit."""
    if isinstance(node, dict) and depth < _DEEPEST:
        size = size | {side: node[side] for side in ("width", "height") if side in node}
        for key, value in node.items():
            yield from _grids(value, f"{name}.{key}" if name else key, depth + 1, size, misfits)
    elif isinstance(node, list) and any(node):
        kinds, width, height = set(map(type, node)), size.get("width"), size.get("height")
        if kinds == {str}:
            # Rows are mostly of one length, unlike tags and names.
            length = usual(map(len, node))
            if not depth or sum(len(row) == length for row in node) > 1 or "#" in node[0]:
                yield name, node
        elif kinds == {list} and not any({list, dict} & set(map(type, row)) for row in node):
            yield name, node
        elif kinds & {list, dict}:
            for index, item in enumerate(node if depth < _DEEPEST else ()):
                yield from _grids(item, f"{name}[{index}]", depth + 1, size, misfits)
        elif type(width) is type(height) is int and width > 0 and width * height == len(node):
            yield name, [node[first : first + width] for first in range(0, len(node), width)]
        elif size:
            given = " and ".join(f"the {side} {quoted(value)}" for side, value in size.items())
            reason = (
                f"The list {quoted(name)} has {len(node):,} items, and the file gives {given}. "
                "dunlab reads a flat list only if its length is width times height, in tiles. "
                "Correct those, or save one layer as an array of rows."
            )
            misfits.append((len(node), reason))


def _layer(name: str, rows: list[Any], limits: Limits) -> Layer:
    rows = list(map(one_point_a_tile, rows)) if isinstance(rows[0], str) else rows
    width = usual(map(len, rows))
    uneven = [y for y, row in enumerate(rows) if len(row) != width][:1]
    remarks = [f"Rows differ in length, first at row {y}. Short ones end empty." for y in uneven]
    if isinstance(rows[0], str):
        return glyph_layer(rows, limits, name, *remarks)
    limits.check_map(max(map(len, rows)), len(rows))
    return cell_layer([list(map(_as_text, row)) for row in rows], limits, name, *remarks)


def _as_text(cell: object) -> str:
    if type(cell) is int or isinstance(cell, str):
        return one_point_a_tile(str(cell))
    return "" if cell is None else json.dumps(cell)
