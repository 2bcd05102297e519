"""The playground's star, and the files in which kept looks are sent."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import streamlit as st

from dunlab.app import budget
from dunlab.app.budget import views
from dunlab.app.budget.worker import steps
from dunlab.app.components.files.downloads import download_button
from dunlab.app.components.navigation import open_kept
from dunlab.app.state import action, kept
from dunlab.recipes.kept import Look
from dunlab.recipes.links import read_link
from dunlab.recipes.opening import from_link
from dunlab.recipes.stack import Stack


def show_star() -> None:
    """The look is read after the click, so that it has a seed that was typed without Enter."""
    found, count = kept.find(kept.in_playground()), len(kept.looks())
    change = kept.remove if found else kept.keep
    st.button(
        "★ Kept" if found else "☆ Keep",
        "star",
        "Stop keeping this look" if found else "Keep this look, with all its settings",
        on_click=action(lambda: change(kept.in_playground())),
        type="primary" if found else "secondary",
    )
    if count:
        hint = "Compare, rename and send the looks that you keep"
        st.button(f"{count} kept →", "see-kept", hint, on_click=action(open_kept), type="tertiary")


def work_of(looks: Sequence[Look]) -> tuple[int, int]:
    """The tiles of the largest map among them, and how many maps all their floors make."""
    links = (read_link(look.link) for look in looks)
    stacks = [(link.recipe, link.stack or Stack()) for link in links]
    return max(s.tiles(recipe) for recipe, s in stacks), sum(s.count for _, s in stacks)


def offer_page(looks: Sequence[Look], key: str, **options: Any) -> None:
    hint = "One file that opens in any browser, with sliders, other seeds and Play"
    label, build = "Send as a page", partial(_made, _page, looks)
    download_button(label, key, "dunlab-looks.html", build, help=hint, **options)


def offer_files(looks: Sequence[Look]) -> None:
    for label, suffix, write, hint in (
        ("Sheet", "png", _sheet, "One picture of them all, with their names"),
        ("Zip", "zip", _zip, "A picture, a level file and a recipe of each, floor by floor"),
    ):
        build = partial(_made, write, looks)
        download_button(label, f"kept-{suffix}", f"dunlab-looks.{suffix}", build, help=hint)


def _made(write: Callable[[Sequence[Look]], bytes], looks: Sequence[Look]) -> bytes:
    # The click may have come with a name that was typed without Enter, so the names are read anew.
    named = tuple(looks if kept.sent() else (kept.find(look) or look for look in looks))
    tiles, maps = work_of(named)
    budget.check(tiles, maps, drawn=True)
    return views.made(write, named, tiles=tiles, doing="Making the file", steps=len(named))


def _page(looks: Sequence[Look]) -> bytes:
    from dunlab.formats.exporting.files import export

    levels = [look.level() for look in steps(looks)]
    [page] = export(levels, "web-page", names=[look.name for look in looks]).values()
    return page


def _sheet(looks: Sequence[Look]) -> bytes:
    from dunlab.render.sheets import contact_sheet

    levels = [from_link(look.link) for look in steps(looks)]
    return contact_sheet(levels, [look.name for look in looks])


def _zip(looks: Sequence[Look]) -> bytes:
    from dunlab.formats.exporting.file_names import safe_stem, unused
    from dunlab.formats.exporting.files import export, zipped
    from dunlab.formats.native.recipe_file import write_recipe_file

    def files() -> Iterator[tuple[str, bytes]]:
        stems: set[str] = set()
        for look in steps(looks):
            recipe, _, stack, _ = read_link(look.link)
            stems.add(stem := unused(safe_stem(look.name) or "look", stems))
            yield f"{stem}/{stem}.toml", write_recipe_file(recipe, [], stack)
            levels = look.levels()
            for format in ("png", "json"):
                for name, data in export(levels, format, name=stem).items():
                    yield f"{stem}/{name}", data

    return zipped(files())
