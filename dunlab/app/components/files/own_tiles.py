"""A visitor's own tileset: the template, the upload, and the level drawn in it."""

from dataclasses import dataclass
from functools import lru_cache, partial

import streamlit as st

from dunlab.app import state
from dunlab.app.budget import views
from dunlab.app.components.files.downloads import download_button
from dunlab.app.components.files.uploads import show_uploader
from dunlab.app.components.widgets import errors_shown, fold, plain
from dunlab.core.errors import quoted
from dunlab.formats.exporting.own_tileset import TEMPLATE_NAME, read_tileset, write_template
from dunlab.model.level import Level
from dunlab.render.art import Tileset
from dunlab.render.art_layout import LARGEST_TILE, SMALLEST_TILE
from dunlab.render.map_figure import draw_in_art
from dunlab.render.pictures import screen_uri

_PREVIEW_PIXELS = 1_600_000
# A visit keeps only the file: unpacked, a picture can take 60 MB.
_unpacked = lru_cache(maxsize=2)(read_tileset)


@dataclass
class _Art(state.Upload):
    """A tileset is too large for a link, so it lasts only as long as the browser's tab."""

    file: bytes = b""
    template_size: int = 16

    def take(self, file_name: str, file: bytes) -> None:
        _unpacked(file)  # This refuses a picture that is no template.
        self.file_name, self.file = file_name, file

    def drop(self) -> None:
        self.file_name, self.file = "", b""


def own_tileset() -> Tileset | None:
    """The tileset that this visitor's exports use, if they have uploaded one."""
    file = state.part(_Art).file
    return _unpacked(file) if file else None


def fold_own_tiles(level: Level, key: str) -> None:
    art = state.part(_Art)
    folded = fold("Use your own tiles", f"{key}-tiles", ":material/palette:")
    if not folded.open:
        if art.file:
            st.caption(f"The tiles are those of {plain(quoted(art.file_name))}.")
        return
    with folded:
        if tileset := own_tileset():
            _show_preview(level, tileset, art, key)
        _show_template(level, art, key)
        show_uploader("Your painted template", f"{key}-tiles-upload", art.take, "png")


def _preview(level: Level, size: int, file: bytes) -> str:
    return screen_uri(draw_in_art(level, size, _unpacked(file)))


def _show_preview(level: Level, tileset: Tileset, art: _Art, key: str) -> None:
    size = min(tileset.tile_size, max(int((_PREVIEW_PIXELS / level.tiles.size) ** 0.5), 1))
    with errors_shown():
        picture = views.of_level(_preview, level, size, art.file, doing="Drawing it in your tiles")
        st.html(f'<img class="own-tiles" alt="The map in your tiles" src="{picture}">')
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            f"Exports use {plain(quoted(art.file_name))}, at {tileset.tile_size} pixels a tile, "
            "until you close this tab. A link does not carry it."
        )
        st.button("Use dunlab's tiles", f"{key}-tiles-drop", on_click=state.action(art.drop))


def _show_template(level: Level, art: _Art, key: str) -> None:
    def build() -> bytes:
        return write_template(iter([level]), art.template_size)[TEMPLATE_NAME]

    keep = partial(setattr, art, "template_size")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        state.bound(st.number_input, f"{key}-tiles-size", art.template_size, keep)(
            "Your tile size", SMALLEST_TILE, LARGEST_TILE, step=8, width=140
        )
        download_button("Get the template", f"{key}-tiles-template", TEMPLATE_NAME, build)
    st.caption(
        "Paint over its tiles, keep its size, and save it as a PNG with transparency. A slot left "
        "clear takes your nearest plainer tile, or else ours."
    )
