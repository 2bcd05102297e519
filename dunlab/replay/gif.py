"""A replay as an animated GIF, with its captions and legend under the map."""

import textwrap
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image, ImageDraw, ImageFont

from dunlab.core.arrays import Mask
from dunlab.model.story import Mark
from dunlab.render.pictures import fitting_tile_size
from dunlab.render.tileset import TILE_SIZE
from dunlab.replay.marks import STYLES, swatches
from dunlab.replay.painter import Painter
from dunlab.replay.recording import Replay

_MOST_PIXELS = 1024
_ENLARGED_PIXELS = 560  # Small maps grow to about this, by whole multiples of the sprites.
_LEAST_WIDTH = 520
_TICK_MS = 80  # Steps that end within one tick share a frame.
_LAST_FRAME_MS = 3000
_MARGIN, _LINE, _FONT_SIZE = 10, 20, 15
_PAPER, _TEXT = "#16151b", "#ece8e1"
_FONT = ImageFont.load_default(_FONT_SIZE)
_UNCHANGED = 255  # The transparent colour. It lets the frame before show through.


def replay_gif(replay: Replay) -> bytes:
    """Timed like the Replay view at normal speed. Its comment holds the level's link."""
    # Frame by frame, because `Image.save` would hold every frame in memory.
    parts: list[bytes] = []
    before = None
    for picture, milliseconds in _pictures(replay):
        pixels = np.asarray(picture).view(np.uint32)[..., 0]
        changed = np.ones(pixels.shape, np.bool_) if before is None else pixels != before
        frame = _only(changed, pixels)
        if before is None:
            options = {"loop": 0, "comment": replay.level.link, "optimize": False}
            parts += GifImagePlugin.getheader(frame.copy(), info=options)[0]
        parts += GifImagePlugin.getdata(
            frame,
            duration=milliseconds,
            transparency=_UNCHANGED,
            disposal=1,
            include_color_table=True,
        )
        before = pixels
    return b"".join([*parts, b";"])


def _only(changed: Mask, pixels: NDArray[np.uint32]) -> Image.Image:
    """The changed pixels, with a palette of their own, and the rest transparent."""
    colours = np.unique(pixels[changed])
    palette = colours.view(np.uint8).reshape(-1, 4)[:, :3]
    if len(colours) > _UNCHANGED:
        fewer = Image.fromarray(palette[None]).quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE)
        slots, palette = np.asarray(fewer)[0], np.array(fewer.getpalette(), np.uint8)
    else:
        slots = np.arange(len(colours), dtype=np.uint8)
    indices = np.full(pixels.shape, _UNCHANGED, np.uint8)
    indices[changed] = slots[np.searchsorted(colours, pixels[changed])]
    frame = Image.fromarray(indices)
    frame.putpalette(palette.tobytes().ljust(3 * 256, b"\0"))
    return frame


def _pictures(replay: Replay) -> Iterator[tuple[Image.Image, int]]:
    level = replay.level
    enlarged = fitting_tile_size(level, _ENLARGED_PIXELS) // TILE_SIZE * TILE_SIZE
    size = enlarged or min(fitting_tile_size(level, _MOST_PIXELS), TILE_SIZE)
    painter = Painter(replay, size)
    width, height = max(level.width * size, _LEAST_WIDTH), level.height * size
    legends = {name: _legend(marks, size, width) for name, marks in replay.legends.items()}
    elapsed, ticks_shown = 0.0, 0
    for step, grids in zip(replay.steps, replay.grids(), strict=True):
        elapsed += step.seconds
        ticks = int(elapsed * 1000 / _TICK_MS) - ticks_shown
        if ticks:
            ticks_shown += ticks
            picture = Image.new("RGBA", (width, height + 3 * _LINE + 2 * _MARGIN), _PAPER)
            map_picture = Image.fromarray(painter.paint(*grids))
            picture.paste(map_picture, ((width - map_picture.width) // 2, 0))
            _write_caption(picture, height + _MARGIN, step.caption)
            picture.paste(legends[step.chapter], (0, height + 2 * _LINE + _MARGIN + 4))
            yield picture, _LAST_FRAME_MS if step is replay.steps[-1] else ticks * _TICK_MS


def _write_caption(picture: Image.Image, top: int, caption: str) -> None:
    letters = (picture.width - 2 * _MARGIN) * 2 // _FONT_SIZE
    for row, line in enumerate(textwrap.wrap(caption, letters)):
        ImageDraw.Draw(picture).text((_MARGIN, top + row * _LINE), line, _TEXT, _FONT)


def _legend(marks: list[Mark], tile_size: int, width: int) -> Image.Image:
    strip, samples = Image.new("RGBA", (width, _LINE), _PAPER), swatches(tile_size)
    left = _MARGIN
    for mark in marks:
        strip.alpha_composite(Image.fromarray(samples[mark]), (left, 1))
        left += TILE_SIZE + 5
        ImageDraw.Draw(strip).text((left, 0), STYLES[mark].label, _TEXT, _FONT)
        left += int(_FONT.getlength(STYLES[mark].label)) + 14
    return strip
