"""Which settings a sweep or the tuner can change, and over what values."""

from dunlab.core.errors import DunlabError, quoted, suggestion
from dunlab.model.settings import Aspect, Param, Value
from dunlab.recipes.recipe import Recipe


def playable_values(recipe: Recipe) -> dict[str, Value]:
    """The values of the settings that can move a stat, which are all but those of looks."""
    values = recipe.values.items()
    return {name: value for name, value in values if recipe.params[name].aspect < Aspect.LOOKS}


def playable_params(recipe: Recipe) -> dict[str, Param]:
    """The settings that can move a stat and are numbers, switches or choices, not texts."""
    params = (recipe.params[name] for name in playable_values(recipe))
    return {param.name: param for param in params if not param.text}


def plays_alike(a: Recipe, b: Recipe) -> bool:
    """Whether two recipes give the same stats for every seed, whatever their seeds and looks."""
    return a.record is b.record and playable_values(a) == playable_values(b)


def find_param(recipe: Recipe, typed: object) -> Param:
    name, params = str(typed).strip().lower().replace("-", "_"), playable_params(recipe)
    if name in params:
        return params[name]
    if name in playable_values(recipe):
        raise DunlabError(f"{name} is {recipe.params[name].expects}, so it cannot be turned.")
    if name in recipe.params:
        raise DunlabError(f"{name} changes only how a level looks, so it moves no stat.")
    raise DunlabError(
        f"This generator has no setting called {quoted(typed)}.{suggestion(name, params)}"
    )


def typed_value(recipe: Recipe, param: Param, text: str) -> Value:
    return recipe.replace(**{param.name: param.from_text(text)}).values[param.name]


def snapped(param: Param, value: float) -> int | float:
    """The nearest notch of a slider."""
    assert param.low is not None and param.high is not None
    notch = min(max(round(value / param.step) * param.step, param.low), param.high)
    return int(notch) if isinstance(param.default, int) else round(float(notch), 9)


def is_off_notch(param: Param, value: Value) -> bool:
    return value != snapped(param, float(value))


def usual_span(recipe: Recipe, param: Param) -> tuple[float, float]:
    """The part of a slider that is worth trying."""
    assert param.low is not None and param.high is not None
    if not param.stops:
        return param.low, param.high
    value = int(recipe.values[param.name])
    return max(param.low, value // 2), min(param.high, max(value * 2, 6))


def options_of(param: Param) -> tuple[Value, ...]:
    """The values of a choice or a switch."""
    return tuple(param.choices or (False, True))
