"""The one editor, over the map's drawing, a vault or the example."""

import json
import re

from pydantic import ValidationError

from dunlab.app import state
from dunlab.app.components.drawing.inks import draw_drawing, ink_data, palette_of, tile_size_for
from dunlab.app.components.maps.viewer import map_data, show_map
from dunlab.app.components.widgets import component
from dunlab.app.pages.draw import edits
from dunlab.app.pages.draw.retouching import drawing_of
from dunlab.app.state.vaults import vaults
from dunlab.model.drawing import LONGEST_SIDE, read_drawing
from dunlab.model.level import Level
from dunlab.render.pictures import screen_uri

_KEY = "editor"
_PLACE = re.compile(r"row (\d+), column (\d+)")
_BEHIND_A_SHEET = (27, 21, 35)
_Data = dict[str, object]


def edit_map(level: Level) -> None:
    sheet = _map(level) | {"facts": "", "legend": [], "pictured": drawing_of(level)}
    if max(level.width, level.height) > LONGEST_SIDE:
        sheet["note"] = f"A drawing covers the first {LONGEST_SIDE} rows and columns of a map."
    _show(level, "drawing", edits.text_of("drawing"), sheet)


def edit_vault(level: Level) -> None:
    if not (listed := vaults()):
        show_map(level, None, key="map-without-vaults")
        return
    place = edits.chosen_vault()
    text = listed[place].drawing
    _show(level, "vaults", text, _sheet(text, level, "The vault") | {"vault": place})


def edit_example(level: Level) -> None:
    text = edits.text_of("example")
    _show(level, "example", text, _sheet(text, level, "The example"))


def _map(level: Level) -> _Data:
    """The viewer's data, with a box round each vault and each tile that a warning names."""
    placed = level.draft.drawn.vaults
    faults = [
        ("fault", f"row {row}, column {column}", int(column), int(row), 1, 1)
        for row, column in _PLACE.findall(" ".join(level.warnings))
        if int(row) < level.height and int(column) < level.width
    ]
    return map_data(level, None) | {"boxes": [*(("vault", *each[:5]) for each in placed), *faults]}


def _sheet(text: str, level: Level, title: str) -> _Data:
    height, width = read_drawing(text).glyphs.shape
    return {
        "title": f"{title}, {width} × {height}",
        "width": width,
        "height": height,
        "tileSize": tile_size_for(text),
        "picture": screen_uri(draw_drawing(text, palette_of(level))),
        "backdrop": _BEHIND_A_SHEET,
        "ends": {},
        "legend": [],
    }


def _show(level: Level, subject: str, text: str, sheet: _Data) -> None:
    palette = palette_of(level)
    inks = palette.ground + (() if subject == "example" else palette.surfaces + palette.pieces)
    about = {"subject": subject, "vault": 0, "drawing": text, "longestSide": LONGEST_SIDE}
    data = {
        "sheet": about | sheet | {"inks": [ink_data(ink) for ink in inks]},
        "result": None if subject == "drawing" else _map(level),
        "heard": state.heard(),
    }
    state.listen("edit", _do)
    component("drawing/editor")(key=_KEY, data=json.dumps(data).encode())


def _do(sent: object) -> None:
    try:
        edit = edits.Edit.model_validate(sent)
    except ValidationError:
        return
    edits.do(edit)
    # A plan's room refuses to share its name with a vault until that has enough doorways.
    state.retry(f"vault-name-{edits.chosen_vault()}")
