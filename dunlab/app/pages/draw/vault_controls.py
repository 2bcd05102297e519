"""The vaults by picture, the options of the one being edited, and how many to place."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from dunlab.app import state
from dunlab.app.components.drawing.inks import Palette, palette_of, thumbnail
from dunlab.app.components.widgets import icon_button, plain, show_refusal
from dunlab.app.pages.draw import edits
from dunlab.app.pages.draw.retouching import grown
from dunlab.app.state import action, bound
from dunlab.app.state.values import VAULT
from dunlab.app.state.vaults import vaults
from dunlab.core.errors import DunlabError
from dunlab.model.level import Level
from dunlab.model.vault_library import LIBRARY
from dunlab.model.vaults import LONGEST_VAULT_SIDE, Vault, VaultRole

_SMALL, _LARGE = (128, 96), (224, 168)  # in pixels
_BARE_ROOM = "\n".join(["#########", *["#.......#"] * 5, "####.####"])
_SWITCHES = {"required": "Required", "turns": "May turn", "mirrors": "May mirror"}
_ROLES = {
    VaultRole.EXIT: "Holds the exit",
    VaultRole.LOCKED: "Locked",
    VaultRole.DEAD_END: "Dead end",
    VaultRole.NEVER_SECRET: "Never secret",
}
_OPTIONS: dict[str, str] = {**_SWITCHES, **{str(role): label for role, label in _ROLES.items()}}


def show_vault_controls(level: Level) -> None:
    listed, chosen, palette = vaults(), edits.chosen_vault(), palette_of(level)
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", key="vaults"):
        for place, vault in enumerate(listed):
            st.button(
                _label(vault, palette, _SMALL),
                key=f"vault-card-{place}",
                type="primary" if place == chosen else "secondary",
                on_click=action(VAULT.set, place),
            )
        _show_library(palette)
        st.button("Draw a new one", icon=":material/add:", on_click=action(_add_bare_room))
        if listed:
            _show_setting("vault_count", st.number_input, step=1, width=140)
            _show_rules()
        else:
            st.caption("A vault is a room of your own, which the seed places on the map.")
    with st.container(key="notices-vault-options"):
        if listed:
            show_refusal("vault_count")
            _show_options(chosen, listed[chosen])


def _label(vault: Vault, palette: Palette, size: tuple[int, int]) -> str:
    return thumbnail(vault.drawing, palette, size) + plain(vault.name or "No name")


def _add_bare_room() -> None:
    edits.add_vault(Vault(grown(_BARE_ROOM, LONGEST_VAULT_SIDE), edits.free_name()))


def _show_library(palette: Palette) -> None:
    def take(vault: Vault) -> None:
        edits.add_vault(vault)
        state.set_unbound("library", False)

    library = st.popover("Add one of ours", key="library", on_change="rerun")
    if library.open:
        with library.container(horizontal=True, gap="xsmall", key="shelf"):
            for place, vault in enumerate(LIBRARY):
                label, key = _label(vault, palette, _LARGE), f"vault-card-ours-{place}"
                st.button(label, key=key, on_click=action(take, vault))


def _show_setting(name: str, widget: Callable[..., Any], **options: Any) -> None:
    recipe = state.recipe()
    if param := recipe.params.get(name):
        bound(widget, name, recipe.values[name], partial(edits.change, name))(
            param.label, help=param.help, **options
        )


def _show_rules() -> None:
    if "shared_locks" in state.recipe().record.unused:
        return
    with st.popover("Locks and rooms"):
        _show_setting("shared_locks", st.toggle)
        _show_setting("spare_rooms", st.number_input, min_value=0, max_value=2)


def _show_options(place: int, vault: Vault) -> None:
    """The widgets are keyed by place, so that text typed for one vault never goes to another."""

    def change(**changes: Any) -> None:
        for now in vaults()[place : place + 1]:
            edits.put_vault(place, replace(now, **changes))

    def rename(name: str) -> None:
        if "]" in name:
            raise DunlabError("A vault's name cannot hold a ].")
        change(name=name)

    def set_options(chosen: list[str]) -> None:
        roles = tuple(role for role in VaultRole if role in chosen)
        change(roles=roles, **{switch: switch in chosen for switch in _SWITCHES})

    chosen = [*(switch for switch in _SWITCHES if getattr(vault, switch)), *map(str, vault.roles)]
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        bound(st.text_input, f"vault-name-{place}", vault.name, rename)(
            "Name", placeholder="Name", label_visibility="collapsed", autocomplete="off", width=170
        )
        icon_button("Remove this vault", "delete", action(edits.remove_vault, place))
        bound(st.pills, f"vault-options-{place}", chosen, set_options)(
            "Options",
            _OPTIONS,
            selection_mode="multi",
            format_func=_OPTIONS.__getitem__,
            label_visibility="collapsed",
        )
    show_refusal(f"vault-name-{place}")
