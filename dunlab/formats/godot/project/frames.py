"""The tables by which a Godot project finds each picture in its tileset, as GDScript."""

import json
from collections.abc import Mapping, Sequence

from dunlab.formats.exporting.atlas import Atlas
from dunlab.model.pieces import PIECES, AnyKind
from dunlab.model.tiles import MOST_LOCKS, Entity, Facing, Tile
from dunlab.render.tileset import Sprite


def frame_of(
    atlas: Atlas, kind: AnyKind, lock: int = 0, look: int = 0, facing: Facing = Facing.SOUTH
) -> int:
    return atlas.piece(Entity(kind, 0, 0, facing, look, lock or None))


def frame_tables(
    atlases: Mapping[str, Atlas], themes: Sequence[str], kinds: Sequence[AnyKind]
) -> str:
    """`atlases` are by theme, and differ only in their pixels."""
    atlas = next(iter(atlases.values()))
    void, obstacle = (atlas.sprites.index(Sprite(tile)) for tile in (Tile.VOID, Tile.OBSTACLE))
    sheets = {theme: f'preload("res://art/{each.name}")' for theme, each in atlases.items()}
    pieces = {str(kind): _piece_frames(atlas, kind) for kind in kinds}
    lines = (
        f"const TILE_SIZE := {atlas.tile_size}",
        f"const COLUMNS := {atlas.columns}",
        "",
        "## By floor. The last holds for the floors below it.",
        f"const THEMES := {json.dumps(themes)}",
        _table("SHEETS", sheets),
        "",
        f"const VOID := {void}",
        f"const OBSTACLE := {obstacle}",
        "## By look.",
        f"const WORN_FLOORS := {_tile_frames(atlas, Tile.FLOOR, is_worn=True)[0]}",
        "## By the solid sides that shade it, and then by look.",
        _table("FLOORS", _tile_frames(atlas, Tile.FLOOR)),
        "## By the floor around it, and then by look.",
        _table("WALLS", _tile_frames(atlas, Tile.WALL)),
        "## By kind, lock, look and facing.",
        _table("PIECES", pieces),
    )
    return "\n".join(lines)


def _tile_frames(atlas: Atlas, tile: Tile, is_worn: bool = False) -> dict[int, list[int]]:
    frames: dict[int, list[int]] = {}
    by_look = sorted(enumerate(atlas.sprites), key=lambda each: (each[1].around, each[1].look))
    for frame, sprite in by_look:
        if sprite.tile is tile and sprite.is_worn == is_worn:
            frames.setdefault(sprite.around, []).append(frame)
    return frames


def _piece_frames(atlas: Atlas, kind: AnyKind) -> str:
    piece = PIECES[kind]
    by_lock = [
        [[frame_of(atlas, kind, lock, look, way) for way in Facing] for look in range(piece.looks)]
        for lock in range(MOST_LOCKS + 1 if piece.first_lock else 1)
    ]
    if piece.first_lock:
        return "[\n" + "".join(f"\t\t{frames},\n" for frames in by_lock) + "\t]"
    return str(by_lock)


def _table(name: str, values: Mapping[str, object] | Mapping[int, object]) -> str:
    rows = (f"\t{json.dumps(key, ensure_ascii=False)}: {value},\n" for key, value in values.items())
    return f"const {name} := {{\n{''.join(rows)}}}"
