"""A designer's own map, measured like any other, or a recipe file."""

from pathlib import PurePath

import streamlit as st

from dunlab.analysis.rules import parse_rules
from dunlab.app import budget, state
from dunlab.app.budget import views
from dunlab.app.components.files.uploads import show_uploader
from dunlab.app.components.maps.viewer import show_map
from dunlab.app.components.navigation import open_floor, open_level, replace_rules
from dunlab.app.components.stats import inspector
from dunlab.app.components.widgets import (
    errors_shown,
    plain,
    show_refusal,
    show_warnings,
    workbench,
)
from dunlab.app.pages import import_state
from dunlab.app.pages.draw.view import offer_as_content
from dunlab.app.pages.import_matches import show_matches
from dunlab.app.pages.import_question import show_preview, show_question
from dunlab.app.pages.import_state import MapFile, RecipeFile
from dunlab.app.state import action, bound
from dunlab.app.state.values import RULES
from dunlab.core.errors import DunlabError
from dunlab.model.level import Level
from dunlab.recipes.floors import levels_of
from dunlab.recipes.recipe import Recipe
from dunlab.recipes.stack import Stack

_FORMATS = (
    "Tiled (.tmx, .tmj), LDtk, text, CSV, PNG, JSON (dunlab's, an array of rows or a One Page "
    "Dungeon), Moving AI .map, or a zip of these"
)


def show() -> None:
    uploads = state.part(import_state.Uploads)
    if (file := uploads.file) is None:
        with st.container(horizontal_alignment="center"), st.container(width=720):
            st.subheader("Bring a map that you like", anchor=False)
            st.markdown("See its stats and overlays, convert it, or tune a generator to match it.")
            show_uploader("A map or a recipe file", "upload", import_state.take)
            st.caption(f"{_FORMATS}. No tileset files are needed.")
        return
    stage, panel, details = workbench()
    level = None
    with stage, errors_shown():
        level = _show_stage(file)
    with panel:
        st.markdown(f"##### {plain(uploads.file_name)}", anchors=False)
        for key, menu in uploads.menus.items():
            if len(menu.names) > 1:
                bound(st.selectbox, key, menu.chosen, menu.open)(menu.label, menu.names)
                show_refusal(key)
        if isinstance(file, RecipeFile):
            _show_recipe(file)
        elif level:
            _show_next_steps(file, level)
        else:
            show_question(file)
        show_uploader("Open another file", "upload", import_state.take)
    if level:
        with details:
            inspector.fold_all_stats(level)
            rules = "\n".join(file.rules) if isinstance(file, RecipeFile) else ""
            name = PurePath(uploads.file_name).stem
            inspector.fold_export(
                "Export", "import-export", lambda: [level], name=name, rules=rules
            )


def _show_stage(file: MapFile | RecipeFile) -> Level | None:
    if isinstance(file, RecipeFile):
        tiles = file.recipe.tiles
        budget.check(tiles, drawn=True)
        level = views.made(_first_level, file.recipe, file.stack, tiles=tiles)
    elif file.level is None:
        show_preview(file)
        return None
    else:
        level = file.level
    with errors_shown():
        show_map(level, inspector.chosen_overlay(level), key="import-map")
    inspector.show_overlay_menu(level)
    inspector.show_stats(level)
    show_warnings(level)
    return level


def _first_level(recipe: Recipe, stack: Stack | None) -> Level:
    return next(levels_of(recipe, stack))


def _show_recipe(file: RecipeFile) -> None:
    def use() -> None:
        if file.rules:
            replace_rules(rules)
        if file.stack:
            open_floor(file.recipe, file.stack, 1)
        else:
            open_level(file.recipe)

    rules = "\n".join(file.rules)
    generator = file.recipe.record.label
    floors = f", floor 1 of {file.stack.count}" if file.stack else ""
    st.caption(plain(f"A recipe: {generator}, seed {file.recipe.seed}{floors}."))
    if rules:
        are_others = RULES.value.strip() not in ("", rules)
        st.markdown("**Its rules**" + " (in place of those you have now)" * are_others)
        st.code(rules, language=None, wrap_lines=True)
        try:
            parse_rules(rules, file.recipe)
        except DunlabError as error:
            st.warning(plain(f"{error} You can mend it on the Survey page."))
    st.button("Open in the playground", type="primary", on_click=action(use))


def _show_next_steps(file: MapFile, level: Level) -> None:
    size = f"{level.width} × {level.height} tiles."
    if level.recipe:
        st.caption(f"{size} It came from dunlab, and its settings are in the file.")
        st.button(
            "Open in the playground", type="primary", on_click=action(open_level, level.recipe)
        )
    else:
        st.caption(f"{size} The map is kept in this tab, and is not in the link.")
        if file.raw_map.layers:
            st.button("Change what is floor", on_click=action(file.ask_again))
    if level.stats["floor_tiles"]:
        with st.container(key="import-matches"):
            show_matches(file, level)
        offer_as_content(level)
