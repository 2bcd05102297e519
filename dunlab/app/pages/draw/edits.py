"""The changes that the editor and the buttons round it can make. Call them in an action."""

from dataclasses import replace
from itertools import count
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from dunlab.app import state
from dunlab.app.components.navigation import open_editor
from dunlab.app.components.settings.controls import random_seed
from dunlab.app.pages.draw import retouching
from dunlab.app.state import kept
from dunlab.app.state.recipes import change_settings
from dunlab.app.state.values import VAULT
from dunlab.app.state.vaults import set_vaults, vaults
from dunlab.core.errors import DunlabError
from dunlab.model.drawing import LONGEST_SIDE, read_drawing, tidy_drawing
from dunlab.model.vaults import LONGEST_VAULT_SIDE, Vault, write_vaults

_Place = Annotated[int, Field(ge=0, le=LONGEST_SIDE)]
_Glyphs = Annotated[str, Field(pattern="^[!-~]*$", max_length=LONGEST_SIDE)]


class Edit(BaseModel):
    """One change, as editor.js sends it."""

    name: Literal["paint", "clear", "reroll", "grow", "crop", "vault", "example", "undo", "redo"]
    subject: Literal["drawing", "vaults", "example"]
    vault: int
    size: tuple[int, int]  # of the sheet that was on the screen
    runs: list[tuple[_Place, _Place, _Glyphs]] = []
    part: str = ""  # the selection


def do(edit: Edit) -> None:
    part = tidy_drawing("The selected part", edit.part)
    match edit.name:
        case "paint" if edit.subject == "drawing":
            _write(edit, retouching.painted_map(_read(edit), edit.runs))
        case "paint":
            _write(edit, retouching.painted(_read(edit), edit.runs, edit.size))
        case "grow":
            longest = LONGEST_VAULT_SIDE if edit.subject == "vaults" else LONGEST_SIDE
            _write(edit, retouching.grown(_read(edit), longest))
        case "crop" | "clear":
            _write(edit, part if edit.name == "crop" else "")
        case "vault":
            make_vault(part)
        case "example":
            use_as_example(part)
        case "reroll":
            change("seed", random_seed())
        case "undo":
            state.undo()
        case "redo":
            state.redo()


def text_of(name: str) -> str:
    return str(state.recipe().values.get(name, ""))


def change(name: str, value: object) -> None:
    change_settings(**{name: value})


def chosen_vault() -> int:
    """The place in `vaults()` of the one being edited, or -1 if there are none."""
    return min(VAULT.value, len(vaults()) - 1)


def put_vault(place: int, vault: Vault) -> None:
    """Replace the vault at that place in the list."""
    before = vaults()
    change("vaults", write_vaults([*before[:place], vault, *before[place + 1 :]]))


def add_vault(vault: Vault) -> None:
    """Add a vault to the list, and open it in the editor."""
    set_vaults([*vaults(), vault])
    VAULT.set(len(vaults()) - 1)
    open_editor("vaults")


def remove_vault(place: int) -> None:
    set_vaults([each for at, each in enumerate(vaults()) if at != place])


def make_vault(drawing: str) -> None:
    if not read_drawing(drawing).floor.any():
        raise DunlabError("A vault needs some floor, and that part has none.")
    drawing = retouching.as_vault(drawing)
    height, width = read_drawing(drawing).glyphs.shape
    if max(width, height) > LONGEST_VAULT_SIDE:
        raise DunlabError(
            f"A vault can be at most {LONGEST_VAULT_SIDE} tiles a side, and that is {width} x "
            f"{height}. Select a smaller part in the editor."
        )
    add_vault(Vault(drawing, free_name()))


def free_name() -> str:
    taken = {vault.name for vault in vaults()}
    return next(name for number in count(1) if (name := f"Vault {number}") not in taken)


def use_as_example(drawing: str) -> None:
    if state.recipe().generator != "example":
        with kept.replacing():
            state.switch_generator("example")
    change("example", retouching.as_example(drawing))
    open_editor("example")


def _read(edit: Edit) -> str:
    if edit.subject == "vaults":
        return _vault(edit).drawing
    if edit.subject not in state.recipe().params:
        raise DunlabError("That stroke was for an example, and this generator has none.")
    return text_of(edit.subject)


def _write(edit: Edit, text: str) -> None:
    if edit.subject == "vaults":
        put_vault(edit.vault, replace(_vault(edit), drawing=text))
    else:
        change(edit.subject, text)


def _vault(edit: Edit) -> Vault:
    if not 0 <= edit.vault < len(vaults()):
        raise DunlabError("That stroke was for a vault that has been removed.")
    return vaults()[edit.vault]
