"""The pixel art of everything that stands on the floor. Each letter is one of `INKS`."""

import numpy as np
from numpy.typing import NDArray

Letters = NDArray[np.str_]

CLEAR, OUTLINE, LOCK_INK = ".", "k", "L"

# Each ink's colour, then the grey that stands for it in print.
INKS = {
    "k": ("#1b1523", "#000000"),
    "w": ("#ffffff", "#ffffff"),
    "s": ("#c9d1de", "#ffffff"),  # steel and stone, light to dark
    "g": ("#8d96ab", "#b4b4b4"),
    "d": ("#535a70", "#000000"),
    "t": ("#f0cf94", "#ffffff"),  # wood, light to dark
    "b": ("#cf9450", "#dcdcdc"),
    "B": ("#9c6233", "#8c8c8c"),
    "n": ("#5e3820", "#000000"),
    "y": ("#ffd84d", "#ffffff"),
    "o": ("#f58a2e", "#6e6e6e"),
    "r": ("#e23d3d", "#6e6e6e"),
    "R": ("#9c2236", "#000000"),
    "f": ("#ffd2ad", "#ffffff"),
    "c": ("#2ee6f0", "#8c8c8c"),
    "a": ("#bfe8ff", "#ffffff"),  # water, light to dark
    "u": ("#3a8ee0", "#b4b4b4"),
    "U": ("#235aa6", "#6e6e6e"),
    "p": ("#9a63e0", "#b4b4b4"),
    "P": ("#54308f", "#6e6e6e"),
    "m": ("#ff5fd2", "#ffffff"),
    "e": ("#6fcf5a", "#ffffff"),
}

# A plain name faces south, a `_side` east and a `_back` north. A view from `_above` is turned.
_SHEET = """
start             exit              key               monster           spawner
................  ................  ................  ................  ................
.......ww.......  .mmmmmmmmmmmmmm.  ................  ................  ....pp.pp.pp....
.....cwwccc.....  .mkkkkkkkkkkkkm.  ..LLLLL.........  ..w..........w..  ...pPPpPPpPPp...
....cwwccccu....  .mkkkkkkkkkkkkm.  .LLLLLLL........  ..ww........ww..  ..pPPwwwwwwPPp..
.w..ccccccuu....  .mkkkkggggkkkkm.  .LLLLLLL........  ...wwrrrrrrww...  .pPPwwwwwwwwPPp.
.w..cfkffkfu....  .mkkkkddddkkkkm.  .LLLLLLLLLLLLLL.  ....rorrrrrr....  .pPwwwwwwwwwsPp.
.w..cffffffu....  .mkkksssssskkkm.  .LLLLLLLLLLLLLL.  ...rorrrrrrrr...  ..PwkkkwwkkksP..
.w...ffffff.....  .mkkkddddddkkkm.  .LLLLLLL...L.LL.  ...rwwkrrkwwr...  .pPwkpkwwkpksPp.
.s..ccccccwww...  .mkksssssssskkm.  .LLLLLLL...L.LL.  ...rrwkrrkwrR...  .pPwkkkwwkkksPp.
yyyccccccwcccw..  .mkksssssssskkm.  ..LLLLL......LL.  ..rrrrrrrrrrRR..  ..PwwwwkkwwssP..
.nf.cccccwcwcw..  .mkkddddddddkkm.  ................  ..rRkwkkkkwkRR..  .pPPPwwwwwsPPPp.
....nnyynwcccw..  .mkwwwwwwwwwwkm.  ................  ..r.rkkkkkkR.R..  .pPPPwkwwksPPPp.
....uccccuwww...  .mkwwwwwwwwwwkm.  ................  ....RRRRRRRR....  ..pPPwkwwksPPp..
....uu..uu......  .mkddddddddddkm.  ................  ....RR....RR....  ...pPPPPPPPPp...
....dd..dd......  .mwwwwwwwwwwwwm.  ................  ................  ....pp.pp.pp....
................  ................  ................  ................  ................

chest             chest_side        chest_back        gargoyle          gargoyle_side
................  ................  ................  ................  ................
................  ................  ................  .s...s....s...s.  ..s......s......
................  ................  ................  .sg..ssssss..gs.  ..sgs....ssss...
...yBbbbbbbBy...  .....yyyyyy.....  ...yBbbbbbbBy...  .sgg.srssrs.ggs.  ..sggs...ssrss..
..yybbbbbbbbyy..  ....ybbbbbby....  ..yybbbbbbbbyy..  .sggksssssskggs.  ..sgggs.kssssss.
..yyBBBBBBBByy..  ...ybBBBBBBBy...  ..yyBBBBBBBByy..  .sggkswkkwskggs.  ..sggggkssskwk..
..yyBBBBBBBByy..  ...yBBBBBBBBy...  ..yyBBBBBBBByy..  .sgggksssskgggs.  ..sgdggsssssss..
..yyyyywwyyyyy..  ...yyyyyyyyyyw..  ..yyyyyyyyyyyy..  .sgdgsssssggdgs.  ..s.dksssssg....
..kkkkywwykkkk..  ...kkkkkkkkkyw..  ..kkkskkkkskkk..  .s.dksgssgskd.s.  .....ssgsgss....
..yyBBykkyBByy..  ...yBBBBBBBByy..  ..yyBsBBBBsByy..  .....sgssgs.....  ..g.sssgd.ss....
..yyBBByyBBByy..  ...yBBBBBBBBy...  ..yyBBBBBBBByy..  ....ssgddgss....  ...gssssd.sss...
..yynnnnnnnnyy..  ...ynnnnnnnny...  ..yynnnnnnnnyy..  ...kkkkkkkkkk...  ...kkkkkkkkkk...
..oooooooooooo..  ...oooooooooo...  ..oooooooooooo..  ...ssssssssss...  ...ssssssssss...
................  ................  ................  ...gggggggggg...  ...gggggggggg...
................  ................  ................  ...dddddddddd...  ...dddddddddd...
................  ................  ................  ................  ................

gargoyle_back     cage              manacles_above    barrel            crate
................  ................  ................  ................  ................
.s...s....s...s.  .......ss.......  .....dggggd.....  .....BBBBBB.....  ................
.sg..ssssss..gs.  .....ssssss.....  .....gsggsg.....  ....BbbbbbbB....  ..tttttttttttt..
.sgg.ssssss.ggs.  ...ssskssksss...  .....s....s.....  ...BbbBBBBbbB...  ..tbbbbbbbbbbt..
.sgggksssskgggs.  ..ssssssssssss..  ....g......g....  ...nBbbbbbbBn...  ..tbtnnnnnntbt..
.sggggksskggggs.  ..skkskggkskks..  ....s......s....  ...bnnnnnnnnn...  ..tbntBBBBtBbt..
.sgggggssgggggs.  ..skkskggkskks..  ...g........g...  ..sbbBbBBnBBng..  ..tbnBtBBtnBbt..
.sgdgdssssdgdgs.  ..skkskggkskks..  ...s........s...  ..bssssggggggn..  ..tbnBBttnBBbt..
.s.dkssggsskd.s.  ..skkskggkskks..  ..wsss....wsss..  ..bbbBbBBnBBnn..  ..tbnBBttBBBbt..
.....ssggss.....  ..gggggggggggg..  .ws..sg..ws..sg.  ..bbbBbBBnBBnn..  ..tbnBtnBtBBbt..
....ssssggss....  ..skkskggkskks..  .s....g..s....g.  ..sbbBbBBnBBng..  ..tbntnBBBtBbt..
...kkkkkkkkkk...  ..skkskggkskks..  .s....g..s....g.  ..bssssggggggn..  ..tbtnBBBBBtbt..
...ssssssssss...  ..skkskggkskks..  .sg..gg..sg..gg.  ...bbBbBBnBBn...  ..tbbbbbbbbbbt..
...gggggggggg...  ..ssssssssssss..  ..gggg....gggg..  ....BBBnnnnn....  ..BBBBBBBBBBBB..
...dddddddddd...  ..dddddddddddd..  ................  ................  ................
................  ................  ................  ................  ................

pool_0            pool_1            pool_2            door_0            door_1
................  ................  ................  ................  ................
................  ................  ................  ssssssssssssssss  ssssssssssssssss
................  ....UUUU........  .....UUUUUU.....  sggnnnnnnnnnnggs  sgnnnnnnnnnnnngs
.....UUUUU......  ..UUuuuuU.......  ...UUuuuuuuUU...  sgnbbBbbBbbBbngs  sgnBBBBnnBBBBngs
...UUuuuuuUU....  .Uuuaauuu.......  ..UuuuaaaauuuU..  sgnbbBbbBbbBbngs  sgnBkskBBkskBngs
..Uuuuuuuuuuu...  .uuuuuuuuUU.....  ..uuuauuuuauuu..  sgnddddddddddngs  sgnBkskBBkskBngs
..uuaauuuuuuuu..  .uuuuuuuuuuUU...  .uuuauuuuuuauuu.  sgnbbBbbBbbBbngs  sgnBBBBnnBBBBngs
.uuuuuuuuuuuuu..  ..uuuuuaauuuuU..  .uuuauueeuuauuu.  sgnbbBbbBbbBbngs  sgnbbbbnnbbbbngs
.uuuuuuuaaauuu..  ....uuuuuuuuuu..  .uuuuaueeuauuuu.  sgnbbBbbBbyybngs  sgnbbbynnybbbngs
..uuuuuuuuuuu...  .....uuuuuauuu..  ..uuuuaaaauuuu..  sgnbbBbbBbyybngs  sgnbbbynnybbbngs
...uuuaauuuu....  ......uuuuuuu...  ..uuuuuuuuuuuu..  sgnbbBbbBbbBbngs  sgnbbbbnnbbbbngs
....uuuuuuu.....  ..uu...uuuuu....  ...uuuuuuuuuu...  sgnddddddddddngs  sgnsBsBnnBsBsngs
......uuu.......  ..uu............  .....uuuuuu.....  sgnbbBbbBbbBbngs  sgnBBBBnnBBBBngs
................  ................  ................  ggnBBBBBBBBBBngg  ggnnnnnnnnnnnngg
................  ................  ................  ................  ................
................  ................  ................  ................  ................

door_0_side       door_1_side       torch_back        torch_side        torch
....ssssssss....  ....ssssssss....  .......o........  ................  ................
....gggggggg....  ....gggggggg....  .......oo.......  ................  ................
.....nbbbBn.....  .....nBbbBn.....  ......oyo.......  ................  ................
.....nbbbBn.....  .....nsbbsn.....  ......oywo......  ................  ................
.....dddddd.....  .....nBbbBn.....  .......yy.......  ...........o....  ................
.....nbbbBn.....  .....nBbbBn.....  ......bbbb......  ...........oo...  ................
.....nbbbBn.....  ....ynBbbBny....  .......bb.......  ..........oyo...  ................
....ynbbbBny....  .....nnnnnn.....  .......bb.......  ..........oywo..  ................
....ynbbbBny....  .....nnnnnn.....  ................  ...........yy...  .......o........
.....nbbbBn.....  ....ynBbbBny....  ................  ..........bbbb..  .......oo.......
.....nbbbBn.....  .....nBbbBn.....  ................  ............bbbb  ......oyo.......
.....dddddd.....  .....nBbbBn.....  ................  ..............bb  ......oywo......
.....nbbbBn.....  .....nsbbsn.....  ................  ................  .......yy.......
.....nbbbBn.....  .....nBbbBn.....  ................  ................  ......bbbb......
....ssssssss....  ....ssssssss....  ................  ................  .......bb.......
....gggggggg....  ....gggggggg....  ................  ................  .......bb.......

padlock           secret_door       trap              one_way_door_above
................  ................  ................  ................
................  gggggggggggggggg  ................  ssnnnnnnnnnnnnss
......ssss......  ddddkdddddddkddd  ..oooooooooooo..  sgnnnneeeennnngs
.....s....s.....  ddddkssssssdkddd  ..okkwkkkkwkko..  sgnnnneeeennnngs
.....s....s.....  kkkksskkkksskkkk  ..okkwkkkkwkko..  sgnnnneeeennnngs
....LLLLLLLL....  dkddssdddddddkdd  ..okwsgkkwsgko..  sgnnnneeeennnngs
....LLLLLLLL....  dkddsssddddddkdd  ..okwsgkkwsgko..  sgnnnneeeennnngs
....LLLLLLLL....  kkkkksssssskkkkk  ..okkkkkkkkkko..  sgneeeeeeeeeengs
....LLLLLLLL....  ddddkddddssskddd  ..okwkkwwkkwko..  sgneeeeeeeeeengs
....LLLLLLLL....  ddddkdddddsskddd  ..okwkkwskkwko..  sgnneeeeeeeenngs
....LLLLLLLL....  kkkksskkkksskkkk  ..owsgkwskwsgo..  sgnnneeeeeennngs
....LLLLLLLL....  dkdddssssssddkdd  ..owsgwssgwsgo..  sgnnnneeeennnngs
................  dkdddddkdddddkdd  ..okkkkkkkkkko..  sgnnnnneennnnngs
................  gggggggggggggggg  ..oooooooooooo..  sgnnnnnnnnnnnngs
................  ................  ................  ggnnnnnnnnnnnngg
................  ................  ................  ................
"""

_DIGITS = """
1    2    3    4    5
.k.  kk.  kk.  k.k  kkk
kk.  ..k  ..k  k.k  k..
.k.  .k.  .k.  kkk  kk.
.k.  k..  ..k  ..k  ..k
kkk  kkk  kk.  ..k  kk.
"""


def read_drawings(text: str) -> dict[str, Letters]:
    """Drawings that stand side by side, each under its name."""
    drawings = {}
    for block in text.strip().split("\n\n"):
        columns = zip(*(line.split() for line in block.splitlines()), strict=True)
        for name, *rows in columns:
            drawings[name] = np.array([list(row) for row in rows])
    return drawings


DRAWINGS = read_drawings(_SHEET) | read_drawings(_DIGITS)
