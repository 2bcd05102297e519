"""The looks that the visitor keeps. The browser stores them, and this is the session's copy.

Undo never takes a look away, or going back a few steps would lose what was starred on the way. It
only brings back one that was removed. So a removed look stays on the shelf, and what undo restores
is the set of those that are hidden.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count

from dunlab.app.state import floors
from dunlab.app.state.events import component_of, listen
from dunlab.app.state.recipes import recipe
from dunlab.app.state.saved import nearest_start
from dunlab.app.state.values import COMPARE_MODE, PAGE, SENT_LOOKS
from dunlab.app.state.visit import announce, part, session
from dunlab.core.errors import DunlabError
from dunlab.recipes.kept import LONGEST_NAME, MOST_LOOKS, Look, looks_field, read_looks, write_looks
from dunlab.recipes.links import LONGEST_LINK, Notices, read_link, read_stack
from dunlab.recipes.recipe import Recipe

_KEY = "kept-looks"


@dataclass
class _Shelf:
    looks: dict[int, Look] = field(default_factory=dict)  # in order, each under a lasting number
    numbers: Iterator[int] = field(default_factory=count)
    # The tunings that came from a link, a preset or a file, and so are not the visitor's work.
    given: set[object] = field(default_factory=set)
    has_begun: bool = False
    has_heard: bool = False  # from the browser


def looks() -> list[Look]:
    return list(_showing().values())


def _showing() -> dict[int, Look]:
    """Undo may bring back a look that has been kept again meanwhile, which then shows once."""
    numbers: dict[str, int] = {}
    shelf, hidden = part(_Shelf).looks, session().removed_looks
    for number, look in shelf.items():
        if number not in hidden:
            numbers.setdefault(look.link, number)
    return {number: shelf[number] for number in numbers.values()}


def find(look: Look) -> Look | None:
    """The kept look of that level, with its name."""
    return next((each for each in looks() if each.link == look.link), None)


def look_of(shown: Recipe) -> Look:
    """One of the lone levels on a page, with the floors that are set."""
    return Look.of(shown, read_stack(shown, session().fields, Notices())[0])


def in_playground() -> Look:
    return Look.of(recipe(), floors.stack(), floors.on_floor())


def name_of(shown: Recipe) -> str:
    """What to call these settings: as the visitor does, or after the preset that is nearest."""
    tuning, (name, start) = look_of(shown).tuning, nearest_start(shown)
    if start.settings == shown.settings:
        return name
    return next((each.name for each in looks() if each.tuning == tuning), f"{name}, tuned")


def keep(look: Look) -> Look:
    """Keep the look under a name that no other has, and return it with that name."""
    if found := find(look):
        return found
    if len(looks()) >= MOST_LOOKS:
        raise DunlabError(f"You keep {MOST_LOOKS} looks, which is the most. Remove one first.")
    wanted, taken = look.name or name_of(read_link(look.link).recipe), {k.name for k in looks()}
    stem = wanted[: LONGEST_NAME - 3].rstrip()
    names = (wanted, *(f"{stem} {number}" for number in range(2, MOST_LOOKS + 2)))
    shelf = part(_Shelf)
    named = next(each for each in map(look.named, names) if each.name not in taken)
    shelf.looks[next(shelf.numbers)] = named
    return named


def remove(look: Look) -> None:
    same = {number for number, each in part(_Shelf).looks.items() if each.link == look.link}
    session().removed_looks |= same


def rename(look: Look, typed: str) -> None:
    for number, each in _showing().items():
        if each.link == look.link and each.named(typed).name:
            part(_Shelf).looks[number] = each.named(typed)


def arrange(order: Sequence[Look]) -> None:
    """These looks take that order among the places that they have. Any other keeps its place."""
    shelf, numbers = part(_Shelf), {look.link: number for number, look in _showing().items()}
    moved = [numbers[look.link] for look in order if look.link in numbers]
    turns = iter(moved)
    arranged = [next(turns) if number in moved else number for number in shelf.looks]
    shelf.looks = {number: shelf.looks[number] for number in arranged}


@contextmanager
def replacing() -> Iterator[None]:
    """For a change that brings other settings whole. Tuned work that it replaces is kept."""
    before, tuned = {side.tuning for side in _sides()}, _tuned_sides()
    yield
    after = {side.tuning for side in _sides()}
    part(_Shelf).given |= after - before
    for look in tuned:
        if look.tuning not in after:
            _keep_unasked(look)


def _sides() -> list[Look]:
    return [in_playground(), *([look_of(recipe(b=True))] if session().b else [])]


def _tuned_sides() -> list[Look]:
    """Settings A and B, if the visitor has worked on them and keeps them on no seed."""
    known = part(_Shelf).given | {look.tuning for look in looks()}
    starts = (recipe(), *([recipe(b=True)] if session().b else []))
    known |= {Look.of(nearest_start(start)[1]).tuning for start in starts}
    return [side for side in _sides() if side.tuning not in known]


def _keep_unasked(look: Look) -> None:
    if any(each.tuning == look.tuning for each in looks()):
        return
    try:
        announce(f"Your tuning is kept as “{keep(look).name}”.")
    except DunlabError as error:
        announce(f"Your tuning was not kept. {error}")


def sent() -> Sequence[Look]:
    """The looks in the link that was opened, unless the visitor keeps them all already."""
    return () if all(map(find, SENT_LOOKS.value)) else SENT_LOOKS.value


def on_screen() -> Sequence[Look]:
    """The looks that Compare is showing, if any."""
    is_shown = (PAGE.value, COMPARE_MODE.value) == ("compare", "kept")
    return (sent() or looks()) if is_shown else ()


def fits_a_link(several: Sequence[Look]) -> bool:
    return len(several) <= MOST_LOOKS and len(write_looks(several)) <= LONGEST_LINK


def with_looks(fields: Mapping[str, str]) -> dict[str, str]:
    """A link's fields. It holds looks only while they are on screen, and so gives none away."""
    others = {name: text for name, text in fields.items() if name != SENT_LOOKS.name}
    shown = on_screen()
    return others | ({SENT_LOOKS.name: looks_field(shown)} if shown and fits_a_link(shown) else {})


def store() -> None:
    """Call at the end of each run. See kept.js for the browser's side."""
    shelf = part(_Shelf)
    if not shelf.has_begun:
        shelf.has_begun, shelf.given = True, {side.tuning for side in _sides()}
    if not sent():
        SENT_LOOKS.set(())  # If the link's looks stayed, removing one would show them again.
    data = {
        "session": session().id,
        "looks": write_looks(looks()),
        "tuned": write_looks(_tuned_sides()),
    }
    listen("kept looks", _hear, keeps_notices=True)
    component_of("kept")(key=_KEY, data=data)


def _hear(news: object) -> None:
    """The browser's store has changed from `was` to `now`, or holds what an earlier page `left`."""
    if not isinstance(news, dict) or news.get("session") != session().id:
        return
    was, now, left = (read_looks(str(news.get(name, ""))) for name in ("was", "now", "left"))
    _merge(was, now[: 2 * MOST_LOOKS])
    # Every report repeats what was left, in case Streamlit has merged the first with a later one.
    if not part(_Shelf).has_heard:
        part(_Shelf).has_heard = True
        _take_over(left[:2])


def _take_over(left: Sequence[Look]) -> None:
    open_now = {side.tuning for side in _sides()}
    for look in left:
        if look.tuning in open_now:  # The page was reloaded, so this is still the visitor's work.
            part(_Shelf).given.discard(look.tuning)
        else:
            _keep_unasked(replace(look, name=""))


def _merge(was: list[Look], now: list[Look]) -> None:
    """Take the store's looks in its order, and make again the changes that it has not heard of."""
    shelf, showing = part(_Shelf), _showing()
    mine = list(showing.values())
    merged = [*(k for k in now if k in mine or k not in was), *(k for k in mine if k not in was)]
    numbers = {look.link: number for number, look in showing.items()}
    hidden = {n: look for n, look in shelf.looks.items() if n in session().removed_looks}
    shelf.looks = {numbers.get(k.link, next(shelf.numbers)): k for k in merged} | hidden
