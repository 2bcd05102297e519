"""One PDF to run a game from: the game master's maps and keys, and then the players' pages."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from dunlab.core.errors import DunlabError, either, quoted
from dunlab.formats.tabletop.gm_pack.chart import Chart
from dunlab.formats.tabletop.gm_pack.key import entries
from dunlab.formats.tabletop.gm_pack.key_pages import key_pages
from dunlab.formats.tabletop.gm_pack.map_pages import MARGIN, inch_pages, map_pages, readable_sheets
from dunlab.formats.tabletop.gm_pack.pen import FAINT, Page, Pen, Size, write_pdf
from dunlab.formats.tabletop.gm_pack.places import places_of, repeat_labels
from dunlab.model.level import Level
from dunlab.render.defaults import matplotlib_defaults
from dunlab.render.legend import title as describe
from dunlab.render.lettering import printable_seed
from dunlab.render.spoilers import mapped_floor

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # in points
MOST_PAGES = 300
LONGEST_SIDE, LONGEST_TITLE = 512, 80
_LEAST_MASTERS_SQUARE, _LEAST_PLAYERS_SQUARE = 7.5, 5  # points


@matplotlib_defaults()
def write_gm_pack(floors: Sequence[Level], title: str = "", **options: Any) -> bytes:
    if not isinstance(title, str) or len(title := " ".join(title.split())) > LONGEST_TITLE:
        raise DunlabError(f"A title is text of up to {LONGEST_TITLE} letters, not {quoted(title)}.")
    # The PDF's title names no seed, since players may be sent pages of this very file.
    return write_pdf(pages_of(floors, title=title, **options), title or "Game master's pack")


def pages_of(
    floors: Sequence[Level], paper: str = "a4", battle_map: bool = False, title: str = ""
) -> list[Page]:
    """The pages, laid out but not yet drawn, so a pack that is too long is refused quickly."""
    if not (size := PAPERS.get(str(paper).strip().lower())):
        raise DunlabError(f"The paper must be {either(PAPERS)}, not {quoted(paper)}.")
    if not isinstance(battle_map, bool):
        raise DunlabError(f"battle_map must be True or False, not {quoted(battle_map)}.")
    for level in floors:
        if max(level.width, level.height) > LONGEST_SIDE:
            raise DunlabError(
                f"A game master's pack takes maps of up to {LONGEST_SIDE} tiles a side, and this "
                f"one is {level.width} x {level.height}."
            )
    maps, sheets = list[Page](), list[Page]()
    for level in floors:
        chart, heading = Chart.for_players(level, mapped_floor(level)), _heading(level, title)
        readable = readable_sheets(chart, size, _LEAST_PLAYERS_SQUARE)
        maps += map_pages(chart, readable, heading("Players' map"), "", ruled=False)
        sheets += inch_pages(chart, size, heading("Battle map")) if battle_map else []
        _check_length(len(maps) + len(sheets), battle_map)
    all_masters = chain.from_iterable(_masters_pages(level, size, title) for level in floors)
    masters = list(islice(all_masters, MOST_PAGES + 1 - len(maps) - len(sheets)))
    _check_length(len(masters) + len(maps) + len(sheets), battle_map)
    numbered = (_numbered(page, number, len(masters)) for number, page in enumerate(masters, 1))
    return [*numbered, *maps, *sheets]


def _check_length(pages: int, battle_map: bool) -> None:
    if pages > MOST_PAGES:
        raise DunlabError(
            f"A game master's pack has at most {MOST_PAGES} pages, and this one needs more. Take a "
            f"smaller map or fewer floors{', or leave out the battle map' * battle_map}."
        )


def _heading(level: Level, title: str) -> Callable[[str], str]:
    floor = f", floor {level.storey.number}" if level.storey else ""
    return lambda page: f"{title}: " * bool(title) + page + floor


def _masters_pages(level: Level, paper: Size, title: str) -> Iterator[Page]:
    about, mapped, places = describe(level, printable_seed), mapped_floor(level), places_of(level)
    chart, heading = Chart.for_master(level, mapped, places), _heading(level, title)
    sheets = readable_sheets(chart, paper, _LEAST_MASTERS_SQUARE)
    repeat_labels(level, places, chart.extent[:2], sheets.squares)
    yield from map_pages(chart, sheets, heading("Game master's map"), about, ruled=True)
    key = entries(level, places, mapped, sheets.name_of)
    yield from key_pages(key, paper, heading("Key"), about)


def _numbered(page: Page, number: int, last: int) -> Page:
    def paint(pen: Pen) -> None:
        page.paint(pen)
        words = f"For the game master only: page {number} of {last}. The players' pages follow."
        pen.write(pen.size[0] - MARGIN, pen.size[1] - MARGIN + 12, words, 6.5, grey=FAINT, align=1)

    return Page(page.size, paint)
