"""Maps that a game keeps in JSON as a plain array of rows, alone or among other members."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from dunlab.core.errors import DunlabError
from dunlab.formats.grids.lines import usual
from dunlab.formats.grids.table import cell_layer
from dunlab.formats.grids.text import sketch_of_glyphs
from dunlab.formats.grids.text_rows import glyph_layer
from dunlab.formats.importing.reading import Limits
from dunlab.formats.importing.sketch import Layer, Sketch

_DEEPEST = 4
_MOST_GRIDS = 200


def read_arrays(document: object, limits: Limits) -> Sketch | None:
    """Each grid is a layer, named by its place in the file. None if there is no grid."""
    grids = dict(islice(_grids(document, "", 0), _MOST_GRIDS + 1))
    if len(grids) > _MOST_GRIDS:
        raise DunlabError(f"The file has over {_MOST_GRIDS} arrays of rows, too many for a map.")
    limits.check_unpacked(sum(len(rows) * max(map(len, rows)) for rows in grids.values()))
    layers = [_layer(name or "map", rows, limits) for name, rows in grids.items()]
    if len(layers) == 1:
        return sketch_of_glyphs(layers)
    return (
        Sketch(None, layers, entities_in=sketch_of_glyphs(layers).entities_in) if layers else None
    )


def _grids(node: object, name: str, depth: int, width: object = 0) -> Iterator[tuple[str, Any]]:
    if isinstance(node, dict) and depth < _DEEPEST:
        for key, value in node.items():
            place = f"{name}.{key}" if name else key
            yield from _grids(value, place, depth + 1, node.get("width", width))
    elif isinstance(node, list) and any(node):
        kinds = set(map(type, node))
        if kinds == {str}:
            # Rows are mostly of one length, unlike tags and names.
            length = usual(map(len, node))
            if not depth or sum(len(row) == length for row in node) > 1 or "#" in node[0]:
                yield name, node
        elif kinds == {list} and not any({list, dict} & set(map(type, row)) for row in node):
            yield name, node
        elif kinds & {list, dict}:
            for index, item in enumerate(node if depth < _DEEPEST else ()):
                yield from _grids(item, f"{name}[{index}]", depth + 1, width)
        elif type(width) is int and 0 < width < len(node) and len(node) % width == 0:
            yield name, [node[first : first + width] for first in range(0, len(node), width)]


def _layer(name: str, rows: list[Any], limits: Limits) -> Layer:
    width = usual(map(len, rows))
    uneven = [y for y, row in enumerate(rows) if len(row) != width][:1]
    remarks = [f"Rows differ in length, first at row {y}. Short ones end empty." for y in uneven]
    if isinstance(rows[0], str):
        return glyph_layer(rows, limits, name, *remarks)
    limits.check_map(max(map(len, rows)), len(rows))
    return cell_layer([list(map(_spelt, row)) for row in rows], limits, name, *remarks)


def _spelt(cell: object) -> str:
    if type(cell) is int or isinstance(cell, str):
        return str(cell)
    return "" if cell is None else json.dumps(cell)
