"""A generator is a record: its name, its own settings, its stages and its presets."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from dunlab.core.errors import DunlabError, quoted, suggestion
from dunlab.core.rng import Seed64
from dunlab.model.draft import Carving, Draft
from dunlab.model.settings import Aspect, Param, Section, Settings, Value, declared_in, values_of
from dunlab.model.stage import Stage
from dunlab.stages.drawing.spots import PassageGrid, no_passage_grid


class PresetValues(NamedTuple):
    blurb: str
    values: Mapping[str, object]  # with the seed


def preset(
    blurb: str, shared: Mapping[str, object] | None = None, **values: object
) -> PresetValues:
    return PresetValues(blurb, {**(shared or {}), **values})


# This size fills a laptop's viewer with one screen pixel to each of the art's.
WIDE = {"width": 56, "height": 30}
# The tutorial's rates were meant for 20 x 20 tiles, and would crowd a larger map.
SPARSE = {"torch_rate": 0.16, "spawner_rate": 0.016}
# For places that nobody built: no doors, and no decor, which would bring gargoyles and cages.
NATURAL = {"furnishing": "areas", "decor": 0, "door_rate": 0, "secret_chance": 0}


def no_fault(settings: Settings) -> str:
    return ""


@dataclass(frozen=True, eq=False)
class Generator:
    name: str  # in links, recipes and commands
    label: str
    summary: str
    more_floor: str  # what to change when a map has too little floor to play
    settings: type[Settings]  # A plain value in it is another default for a stage's setting.
    carve: Callable[[Draft, Any, Seed64], Carving]  # It is given the settings, and a try's seed.
    stages: tuple[Stage, ...]
    # The lines on which its passages run, so that vaults can put their doorways on them.
    passage_grid: Callable[[Draft, Any], PassageGrid] = no_passage_grid
    # Why settings that are each allowed cannot work together. Ports call it too.
    fault_in: Callable[[Any], str] = no_fault
    presets: Mapping[str, PresetValues] = field(default_factory=dict)
    # For a stat under the map that says little of its levels, one to show instead.
    headline_swaps: Mapping[str, str] = field(default_factory=dict)
    unused: tuple[str, ...] = ()  # the stages' settings that it overrules, which get no control
    origin: str = ""  # the module of a plug-in

    @cached_property
    def params(self) -> Mapping[str, Param]:
        """Its stages' settings and its own, by section. Ours may declare a stage's anew."""
        params: dict[str, Param] = {}
        for stage in self.stages:
            params |= declared_in(stage.settings, stage.aspect)
        own = declared_in(self.settings, Aspect.LAYOUT)
        for name, param in params.items():
            if name in own and self.origin:
                raise DunlabError(
                    f"Every generator has a setting called {name}. Rename yours, or write "
                    f"`{name} = {param.default!r}` to give it another default."
                )
            if hasattr(self.settings, name) and name not in own:
                params[name] = replace(param, default=param.checked(getattr(self.settings, name)))
        shared = [param for name, param in params.items() if name not in own]
        ordered = sorted([*shared, *own.values()], key=lambda p: list(Section).index(p.section))
        return {param.name: param for param in ordered}

    @cached_property
    def stages_for(self) -> Mapping[Aspect, tuple[Stage, ...]]:
        return {each: tuple(s for s in self.stages if s.aspect is each) for each in Aspect}

    @cached_property
    def defaults(self) -> Settings:
        return self.settings({name: param.default for name, param in self.params.items()})

    @cached_property
    def frozen_defaults(self) -> Mapping[str, Value]:
        """The values that a link may leave out. A plug-in's own defaults may change, so are not."""
        if not self.origin:
            return values_of(self.defaults)
        shared = (declared_in(stage.settings, stage.aspect) for stage in self.stages)
        return {name: param.default for params in shared for name, param in params.items()}

    def changed(self, settings: Settings, changes: Mapping[str, object]) -> Settings:
        """A checked copy of the settings. The first fault becomes one plain sentence."""
        values, params = values_of(settings), self.params
        for name, value in changes.items():
            if name not in params:
                hint = suggestion(name, ["seed", *params])
                raise DunlabError(f"This generator has no setting called {quoted(name)}.{hint}")
            values[name] = params[name].checked(value)
        changed = self.settings(values)
        if fault := self.fault_in(changed):
            raise DunlabError(fault)
        return changed
