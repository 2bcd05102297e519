"""The colours and the terrain style of each theme."""

from collections.abc import Mapping
from dataclasses import dataclass

from dunlab.model.pieces import PIECES, AnyKind, ByKind, Kind
from dunlab.model.surfaces import Surface
from dunlab.model.tiles import Tile

Rgb = tuple[int, int, int]


def rgb(code: str) -> Rgb:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


@dataclass(frozen=True, eq=False)
class Theme:
    """`tiles`, `surfaces` and `kinds` are the flat colours. All differ, so they read back."""

    name: str
    tiles: Mapping[Tile, Rgb]
    surfaces: Mapping[Surface, Rgb]  # all but `NONE`
    kinds: Mapping[AnyKind, Rgb]
    inks: Mapping[str, str]  # for the letters of its textures; see dunlab.render.terrain
    # What a wall looks like going away from the floor: up to so many pixels, an ink or a texture.
    bands: tuple[tuple[float, str], ...]
    lift: int  # pixels by which walls stand above the floor, or below it if negative
    roughness: float  # pixels by which a wall's edge wanders
    rounding: int  # the radius of a wall's corners
    torchlight: float  # from 0 for none to 1
    is_monochrome: bool = False


def _flat_tiles(codes: str) -> dict[Tile, Rgb]:
    return dict(zip(Tile, map(rgb, codes.split()), strict=True))


def _flat_surfaces(codes: str) -> dict[Surface, Rgb]:
    return dict(zip(list(Surface)[1:], map(rgb, codes.split()), strict=True))


def _flat_kinds(torch: str) -> ByKind[Rgb]:
    """Torches line every wall, so each theme gives them a colour close to its floor's."""
    codes = {kind: PIECES[kind].colour for kind in Kind} | {Kind.TORCH: torch}
    return ByKind({k: rgb(code) for k, code in codes.items()}, lambda own: rgb(own.piece.colour))


def _inks(pairs: str) -> dict[str, str]:
    return {pair[0]: pair[1:] for pair in pairs.split()}


_PRINT_GREYS = {kind: 96 + 6 * place for place, kind in enumerate(Kind)} | {
    Kind.START: 8,
    Kind.EXIT: 16,
    Kind.TORCH: 244,
}

_DUNGEON = Theme(
    "dungeon",
    _flat_tiles("#14131f #8b8798 #3a3d5c #4d5578"),
    _flat_surfaces("#4f86a6 #27588c #e2571e #08070f #587f55 #96683c"),
    _flat_kinds(torch=PIECES[Kind.TORCH].colour),
    _inks(
        ".#77748a -#6a677e +#838196 *#66806c s#57546c v#14131f w#191827 "
        "k#14121e r#aab0cc t#323655 T#292c47 U#434869 f#47425f F#2d2a40 G#5b5576"
    ),
    bands=((1, "k"), (2, "r"), (3, "U"), (99, "top")),
    lift=8,
    roughness=0,
    rounding=2,
    torchlight=1,
)
_CAVE = Theme(
    "cave",
    _flat_tiles("#17110f #a8875f #4d372c #6b4c38"),
    _flat_surfaces("#4d8b8c #235c74 #e2571e #120e22 #667f3e #c0965c"),
    _flat_kinds(torch="#b8925f"),
    _inks(
        ".#826b55 -#725c49 +#927b63 *#66794a s#5e4a3b v#17110f w#1e1613 "
        "k#1d1310 r#8d6b50 t#46322a T#382822 U#5c4335 f#5a3d2d F#3b271e G#75503a x#271c18"
    ),
    bands=((1, "k"), (2, "r"), (3.5, "U"), (7.5, "top"), (10.5, "x"), (99, "void")),
    lift=6,
    roughness=2.2,
    rounding=7,
    torchlight=1,
)
_ISLAND = Theme(
    "island",
    _flat_tiles("#1c5a96 #7dbf5f #3384bd #8a7a5c"),
    _flat_surfaces("#54bcd9 #2c7ab6 #e2571e #1c1620 #3f8c46 #b08653"),
    _flat_kinds(torch="#8cc462"),
    _inks(
        ".#68ad55 -#5a9e4c +#7bbd60 *#f3efb0 s#68ad55 v#1c5a96 w#2a6dab "
        "k#3f7d41 r#ecd9a0 t#54bcd9 T#54bcd9 U#8ad8ea f#9a7247 F#7a5636 G#b08653 x#3388bf "
        "o#f2fbff"
    ),
    bands=((1.6, "r"), (2.5, "o"), (7, "top"), (11, "x"), (99, "void")),
    lift=-3,
    roughness=1.8,
    rounding=7,
    torchlight=0.45,
)
_PRINT = Theme(
    "print",
    _flat_tiles("#e4e4e4 #ffffff #000000 #3c3c3c"),
    _flat_surfaces("#ededed #cdcdcd #595959 #282828 #f7f7f7 #d9d9d9"),
    ByKind(
        {kind: (grey, grey, grey) for kind, grey in _PRINT_GREYS.items()}, lambda _: (80, 80, 80)
    ),
    _inks(".#ffffff -#c4c4c4 s#ffffff v#efefef k#000000"),
    bands=((2, "k"), (12, "top"), (99, "void")),
    lift=0,
    roughness=0,
    rounding=0,
    torchlight=0,
    is_monochrome=True,
)

THEMES = {theme.name: theme for theme in (_DUNGEON, _CAVE, _ISLAND, _PRINT)}
