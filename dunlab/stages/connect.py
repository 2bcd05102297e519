"""The stage that repairs a layout which came out in pieces."""

from collections.abc import Iterator
from typing import Literal

from dunlab.core.arrays import count_by_label, count_true, index_of_max
from dunlab.core.errors import Shortfall
from dunlab.core.regions import Regions, label_regions
from dunlab.core.subset import python_only
from dunlab.model.draft import Draft
from dunlab.model.level import Level
from dunlab.model.settings import Aspect, Section, Settings, param
from dunlab.model.stage import Stage
from dunlab.model.story import Frame, carved, region_marks
from dunlab.stages.carve import carve_again
from dunlab.stages.drawing.joining import SMALLEST_PLACE, join_up
from dunlab.stages.drawing.story import joining_story, repairs
from dunlab.stages.repair import repair

MOST_TRIES = 50


class ConnectSettings(Settings):
    connect: Literal["tunnel", "largest", "reject", "none"] = param(
        "tunnel",
        "Separate caves",
        "What to do when the map comes out in pieces.",
        Section.PATHS,
        choices={
            "tunnel": "Join with tunnels",
            "largest": "Keep the largest",
            "reject": "Carve again",
            "none": "Leave apart",
        },
    )
    min_region: int = param(
        6,
        "Smallest cave to keep",
        "Pockets with fewer tiles are filled in before tunnels are dug.",
        Section.PATHS,
        low=0,
        high=200,
    )


def join_regions(draft: Draft, settings: ConnectSettings) -> None:
    mode = settings.connect
    regions = _find_parts(draft)
    while mode == "reject" and draft.regions_before != 1 and draft.thrown_away + 1 < MOST_TRIES:
        carve_again(draft, settings)
        regions = _find_parts(draft)
    smallest = draft.size if mode == "largest" else settings.min_region
    # Released links need both ways of digging. Only `join_up` can go round drawn rock.
    if not draft.drawn.is_empty:
        join_up(draft, smallest, mode == "none")
    elif mode != "none" and draft.regions_before > 1:
        repair(draft.floor, draft.stride, regions, smallest)
    draft.is_in_pieces = mode == "none" and draft.regions_before > 1
    if mode == "reject" and draft.regions_before > 1:
        _warn_of_tries(draft)


def _find_parts(draft: Draft) -> Regions:
    """Label the regions, and count them. One with drawn floor is not held against the generator."""
    regions = label_regions(draft.floor, draft.stride)
    labels, sizes = regions
    draft.regions_before = len(sizes) - 1
    if not draft.drawn.is_empty:
        carved_tiles = count_by_label(labels, draft.floor & ~draft.drawn.floor, len(sizes))
        is_drawn = count_by_label(labels, draft.drawn.floor, len(sizes)) > 0
        is_drawn[index_of_max(carved_tiles)] = False
        draft.regions_before = max(draft.regions_before - count_true(is_drawn), 1)
    return regions


def meet_drawing(draft: Draft, leaves_apart: bool) -> None:
    """Repair a layout that is in one piece unless a drawing cuts it, or its lanes are wide."""
    if not draft.drawn.is_empty or draft.body_size > 1:
        join_up(draft, SMALLEST_PLACE, leaves_apart)


def _join_to_drawing(draft: Draft, settings: Settings) -> None:
    meet_drawing(draft, False)


@python_only
def _warn_of_tries(draft: Draft) -> None:
    remedy = "Raise `density`, make" if "density" in draft.generator.params else "Make"
    draft.warnings[Shortfall.STILL_IN_PIECES] = (
        f"None of {MOST_TRIES} tries came out in one piece, so the last was joined with "
        f"tunnels. {remedy} the map smaller, or change `connect`."
    )


def _story(level: Level, settings: ConnectSettings) -> Iterator[Frame]:
    if not level.draft.drawn.is_empty:
        yield from joining_story(level, settings)
        return
    layout = level.layout
    pieces, marks = region_marks(layout)
    if pieces <= 1:
        outcome = "The floor is in one piece" if pieces else "No floor is left"
        yield Frame("Repair", f"{outcome}, so there is nothing to repair.", carved(layout))
        return
    plan = {
        "none": ", which are left apart",
        "reject": ". That was the last try, so it is repaired",
    }.get(settings.connect, "")
    yield Frame("Repair", f"The floor is in {pieces:,} pieces{plan}.", carved(layout), marks)

    doomed = f"Pockets of fewer than {settings.min_region} tiles are"
    if settings.connect == "largest":
        doomed = "All but the largest part is"
    digging = "Tunnels join the parts where they are nearest"
    yield from repairs(level, f"{doomed} filled in", digging)


CONNECT = Stage(Aspect.LAYOUT, join_regions, ConnectSettings, _story)
MEET_DRAWING = Stage(Aspect.LAYOUT, _join_to_drawing, story=joining_story)
