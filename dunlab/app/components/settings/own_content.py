"""What other views say of the things that are made in the Draw view."""

from functools import partial
from typing import Any

import streamlit as st

from dunlab.app import state
from dunlab.app.components.files.downloads import download_button
from dunlab.app.components.navigation import open_editor
from dunlab.app.state import action, address
from dunlab.app.state.floors import stack
from dunlab.app.state.values import RULES

LONGEST_SAFE_LINK = 2000


def long_link_remark() -> str:
    """Empty if the link to what is on screen is short enough."""
    length = len(f"{st.context.url or ''}?{address.query()}")
    return (length > LONGEST_SAFE_LINK) * (
        f"The link has {length:,} characters, and some chat and mail programs cut one that has "
        f"over {LONGEST_SAFE_LINK:,}. The recipe file holds the same settings, and opens on the "
        "Import page."
    )


def show_long_link() -> None:
    if remark := long_link_remark():
        from dunlab.formats.native.recipe_file import write_recipe_file

        recipe = state.recipe()
        with st.container(horizontal=True, vertical_alignment="center"):
            st.info(remark, icon=":material/link:")
            build = partial(write_recipe_file, recipe, [RULES.value], stack())
            download_button("Recipe file", "long-link-recipe", f"{recipe.generator}.toml", build)


def show_source(*, b: bool) -> None:
    """A button that opens the example or the plan, if the generator works from one."""
    recipe = state.recipe(b=b)
    texts = [name for name, param in recipe.params.items() if param.text]
    if "example" in texts:
        from dunlab.app.components.drawing.inks import palette_for, thumbnail

        picture = thumbnail(str(recipe.values["example"]), palette_for(), (168, 90))
        label = f"{picture}**The example** *The map is more of this · edit it*"
        st.button(
            label, "b-" * b + "example", on_click=action(_edit, "example", b), width="stretch"
        )
    elif "plan" in texts:
        label = "Edit your plan" if recipe.values["plan"] else "See the plan, or write your own"
        look: dict[str, Any] = {"icon": ":material/account_tree:", "width": "stretch"}
        st.button(label, "b-" * b + "plan", on_click=action(_edit, "plan", b), **look)


def _edit(subject: str, b: bool) -> None:
    """The editor works on A, so B is swapped with it first."""
    if b:
        state.swap_sides()
        state.announce("A and B have changed places, since the playground shows A.")
    open_editor(subject)
