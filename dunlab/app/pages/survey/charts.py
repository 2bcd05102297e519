"""The page's charts, in Vega-Lite: unlike a picture, it reports clicks and follows the theme."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from dunlab.analysis.distributions import bin_edges
from dunlab.analysis.picture import BLUE, HEAT, ORANGE
from dunlab.analysis.rules import Rule, limits_on
from dunlab.app import state
from dunlab.model.stats import STATS

Spec = dict[str, Any]

GREY = "#8b8792"
_PICK = "pick"
_SELECT = {"type": "point", "fields": ["place"], "toggle": False}
_PICKING = [{"name": _PICK, "select": _SELECT}]
_RING = {"type": "point", "size": 220, "strokeWidth": 2.5, "color": "currentColor", "opacity": 1}
_PLOT_CELLS = 70  # along each axis: closer points would hide one another
_LEGEND = {"orient": "top", "title": None, "symbolOpacity": 1, "offset": 4}


def show(
    data: pd.DataFrame, spec: Spec, alt: str, height: int, key: str | None = None, run: int = 0
) -> None:
    """With a key, a click on the chart can be read back with `clicked`.

    A click belongs to one `run`, since the same place in another run's chart means something else.
    """
    spec = spec | {"config": {"axis": {"titlePadding": 8}}, "padding": {"top": 4, "right": 6}}
    if key:
        st.container(key=key).vega_lite_chart(
            data, spec, height=height, alt=alt, key=f"{key}-run-{run}", on_select="rerun"
        )
    else:
        st.vega_lite_chart(data, spec, height=height, alt=alt)


def clicked(key: str, run: int, count: int) -> int | None:
    """The `place` of the mark that was clicked last, if it is one of `count`."""
    marks = state.reported(f"{key}-run-{run}", {}).get("selection", {}).get(_PICK)
    place = marks[0].get("place") if marks else None
    return place if isinstance(place, int) and 0 <= place < count else None


def _number(field: str, title: str | None, **more: Any) -> Spec:
    return {"field": field, "type": "quantitative", "title": title, **more}


def _stat_axis(field: str, stat: str, **more: Any) -> Spec:
    unit = " (%)" if STATS[stat].is_percent else ""
    axis = {"tickMinStep": 0.1 if unit else 1, "tickCount": 6}
    return _number(field, STATS[stat].label + unit, scale={"zero": False}, axis=axis, **more)


def _groups(colours: Mapping[str, str]) -> Spec:
    scale = {"domain": list(colours), "range": list(colours.values())}
    legend = _LEGEND if len(colours) > 1 else None
    return {"field": "group", "type": "nominal", "scale": scale, "legend": legend}


def _limits(rules: Sequence[Rule], stat: str, axis: str) -> list[Spec]:
    """A dashed line at each limit that a rule sets on this stat."""
    values = [{"at": at} for at in limits_on(stat, rules)]
    mark = {"type": "rule", "strokeDash": [4, 4], "color": GREY, "strokeWidth": 1.5}
    encoding = {axis: _stat_axis("at", stat)}
    return [{"data": {"values": values}, "mark": mark, "encoding": encoding}] if values else []


def expressive_range(
    table: pd.DataFrame, x: str, y: str, rules: Sequence[Rule], marked: int
) -> tuple[pd.DataFrame, Spec]:
    """A point for each seed. Points that would overlap become one larger point."""
    group = np.where(table["passed"], "Passes", "Fails") if rules else "Seeds"
    points = pd.DataFrame({"x": table[x], "y": table[y], "group": group, "seed": table["seed"]})
    points = points.assign(place=points.index).replace(np.inf, np.nan).dropna()
    ring = points.loc[points["place"] == marked, ["x", "y"]].to_dict("records")
    cells = [
        (_PLOT_CELLS * (values - values.min()) / (values.max() - values.min() or 1)).round()
        for values in (points["x"], points["y"])
    ]
    crowds = points.groupby([*cells, "group"], sort=False)
    points = points.assign(seeds=crowds["place"].transform("size"))[crowds.cumcount() == 0]
    place = {"x": _stat_axis("x", x), "y": _stat_axis("y", y)}
    colours = {"Passes": BLUE, "Fails": ORANGE} if rules else {"Seeds": BLUE}
    shapes = {"domain": list(colours), "range": ["circle", "diamond"]}
    sizes = {"domain": [1, max([10, *points["seeds"].tolist()])], "range": [28, 130]}
    dots = {
        "params": [{"name": _PICK, "select": _SELECT | {"nearest": True}}],
        "mark": {"type": "point", "filled": True, "opacity": 0.6, "cursor": "pointer"},
        "encoding": place
        | {
            "color": _groups(colours),
            "shape": _groups(colours) | {"scale": shapes},
            "size": _number("seeds", None, legend=None, scale=sizes),
            "tooltip": [
                _number("seed", "Seed", format="d"),
                *(_number(axis, place[axis]["title"], format=",.1~f") for axis in place),
                _number("seeds", "Seeds about here"),
            ],
        },
    }
    ringed = {"data": {"values": ring}, "mark": _RING, "encoding": place}
    return points, {"layer": [*_limits(rules, x, "x"), *_limits(rules, y, "y"), dots, ringed]}


def histogram(
    sides: Mapping[str, pd.DataFrame], stat: str, rules: Sequence[Rule]
) -> tuple[pd.DataFrame, Spec]:
    """One stat's distribution, or two laid over each other in the same bins."""
    edges = bin_edges(pd.concat([table[stat] for table in sides.values()]).to_numpy(np.float64))
    bins = pd.concat(
        pd.DataFrame({"from": edges[:-1], "to": edges[1:], "group": name}).assign(
            seeds=np.histogram(table[stat], edges)[0]
        )
        for name, table in sides.items()
    )
    colours = dict(zip(sides, (BLUE, ORANGE), strict=False))
    # Two fills would blend into a third colour, so the second side is only outlined.
    fills = {"domain": list(sides), "range": [0.6, 0]}
    bars = {
        "mark": {"type": "bar", "strokeWidth": 1.5, "binSpacing": 3},
        "encoding": {
            "x": _stat_axis("from", stat, bin={"binned": True}),
            "x2": {"field": "to"},
            "y": _number("seeds", "Seeds", stack=None, axis={"tickMinStep": 1}),
            "fill": _groups(colours),
            "fillOpacity": _groups(colours) | {"scale": fills},
            "stroke": _groups(colours),
            "tooltip": [_number("seeds", "Seeds")],
        },
    }
    return bins[bins["seeds"] > 0], {"layer": [bars, *_limits(rules, stat, "x")]}


def _steps(field: str, title: str, **more: Any) -> Spec:
    """A setting's values, as its control shows them and in the order given."""
    axis = {"labelAngle": 0, "labelOverlap": True}
    return {"field": field, "type": "ordinal", "title": title, "sort": None, "axis": axis, **more}


def band(setting: str, stat: str, rules: Sequence[Rule], marked: int) -> Spec:
    """For columns `x`, `place`, `p5`, `median`, `p95` and, with rules, the pass rate as `value`."""
    x = _steps("x", setting)
    place = {"x": x, "y": _stat_axis("median", stat)}
    titles = {"p5": "5th percentile", "median": "Median", "p95": "95th percentile"}
    tooltip = [x, *(_number(field, title, format=",.1~f") for field, title in titles.items())]
    layers = [
        {
            "mark": {"type": "area", "opacity": 0.2, "color": BLUE},
            "encoding": {"x": x, "y": _stat_axis("p5", stat), "y2": {"field": "p95"}},
        },
        *_limits(rules, stat, "y"),
        {"mark": {"type": "line", "color": BLUE, "point": {"color": BLUE}}, "encoding": place},
        {"transform": _only(marked), "mark": _RING, "encoding": place},
    ]
    if rules:
        tooltip.append(_number("value", "Pass rate", format=".1%"))
        text = {"type": "text", "color": "currentColor", "y": -8, "fontSize": 11}
        rate = _number("value", None, format=".0%")
        layers.append({"mark": text, "encoding": {"x": x, "text": rate}})
    # Unseen columns, so that a click at any height picks the step.
    columns = {"type": "rect", "opacity": 0, "cursor": "pointer"}
    layers.append({"params": _PICKING, "mark": columns, "encoding": {"x": x, "tooltip": tooltip}})
    return {"layer": layers}


def _only(place: int) -> list[Spec]:
    return [{"filter": {"field": "place", "equal": place}}]


def heat_map(settings: Sequence[str], title: str, *, is_rate: bool, marked: int) -> Spec:
    """For columns `x`, `y`, `place` and `value`."""
    x, y = _steps("x", settings[0]), _steps("y", settings[1], scale={"reverse": True})
    number = ".0%" if is_rate else ",.1~f"
    scale = {"scheme": HEAT} | ({"domain": [0, 1]} if is_rate else {})
    legend = {"format": number, "orient": "top", "titleOrient": "left", "gradientLength": 140}
    cells = {
        "params": _PICKING,
        "mark": {"type": "rect", "cursor": "pointer"},
        "encoding": {
            "x": x,
            "y": y,
            "color": _number("value", title, scale=scale, legend=legend),
            "tooltip": [x, y, _number("value", title, format=number)],
        },
    }
    frame = {
        "transform": _only(marked),
        "mark": {"type": "rect", "filled": False, "stroke": ORANGE, "strokeWidth": 3},
        "encoding": {"x": x, "y": y},
    }
    return {"layer": [cells, frame]}


def tornado(stat: str) -> Spec:
    """For columns `setting`, `group`, `value`, `now` and `mean`."""
    return {
        "mark": {"type": "bar", "opacity": 0.85},
        "encoding": {
            "y": _steps("setting", "") | {"axis": {"labelLimit": 200}},
            "yOffset": {"field": "group"},
            "x": _stat_axis("mean", stat, stack=None),
            "x2": {"field": "now"},
            "color": _groups({"Nudged down": BLUE, "Nudged up": ORANGE}),
            "tooltip": [
                _steps("setting", "Setting"),
                _steps("value", "Nudged to"),
                _number("mean", "Mean", format=",.1~f"),
            ],
        },
    }
