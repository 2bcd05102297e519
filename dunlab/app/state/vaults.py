"""The list of vaults in settings A, and the count that follows it."""

from collections.abc import Sequence
from dataclasses import replace

from dunlab.app.state.recipes import change_settings, recipe
from dunlab.model.vaults import Vault, read_vaults, write_vaults


def vaults() -> tuple[Vault, ...]:
    return read_vaults(str(recipe().values["vaults"]))


def set_vaults(new: Sequence[Vault]) -> None:
    """Add or remove vaults, or move them between floors. If each was placed once, each still is."""
    old, count = vaults(), int(recipe().values["vault_count"])
    is_by_requirement = count == 1 and _differ_by_floor(old) and all(v.required for v in old)
    if count == max(len(old), 1) or is_by_requirement:
        count = max(len(new), 1)
        # One count cannot suit floors that have different numbers of vaults. A required vault is
        # placed whatever the count, so a count of 1 gives every floor one of each of its own.
        if _differ_by_floor(new):
            new, count = [replace(each, required=True) for each in new], 1
    change_settings(vaults=write_vaults(new), vault_count=count)


def _differ_by_floor(listed: Sequence[Vault]) -> bool:
    return len(listed) > 1 and any(each.floors for each in listed)
