"""A survey's charts in one picture, for a notebook or a CI run that has no app."""

import io
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from dunlab.analysis.distributions import bin_edges
from dunlab.analysis.rules import Rule, limits_on
from dunlab.analysis.verdicts import passes
from dunlab.core.errors import DunlabError, quoted
from dunlab.core.files import check_writable, write_file
from dunlab.core.wording import counted
from dunlab.model.level import stat_of
from dunlab.model.stats import STATS
from dunlab.render.defaults import matplotlib_defaults

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from dunlab.analysis.surveys import Survey

BLUE, ORANGE = "#3f88c5", "#e07b16"  # Unlike red and green, nearly everyone tells them apart.
HEAT = "cividis"
_SHOWN_STATS = 4
_MOST_POINTS = 10_000


def checked_path(path: str | PathLike[str]) -> Path:
    """Check the picture's path before the survey starts, since that may take minutes."""
    if not isinstance(path, str | PathLike) or Path(path).suffix.lower() != ".png":
        raise DunlabError(f"The picture is a .png file, not {quoted(path)}.")
    if not (file := Path(path).expanduser()).parent.is_dir():
        raise DunlabError(f"There is no folder {quoted(file.parent)} for the picture.")
    check_writable(file)
    return file


@matplotlib_defaults()
def save_picture(survey: "Survey", rules: Sequence[Rule], path: Path) -> None:
    """The rules' stats come first, and the first two of them make the expressive range."""
    from matplotlib.figure import Figure  # Slow to import, and most surveys draw nothing.

    from dunlab.render.lettering import families_for, printable_seed
    from dunlab.render.map_figure import draw_thumbnail

    stats = list(dict.fromkeys([*(rule.stat for rule in rules), *STATS]))[:_SHOWN_STATS]
    figure = Figure((13, 11), layout="constrained")
    verdict = survey.verdict(rules)
    headline = verdict if rules else f"{counted(verdict.total, 'seed')}."
    figure.suptitle(f"{headline}\n{survey.describe_variety()}")
    top, rest = figure.subfigures(2, height_ratios=(2, 3), squeeze=False).flat
    points, heat = top.subplots(1, 2)
    _draw_range(points, survey, rules, stats[1], stats[0])
    heat.set(title="Where floor tends to be", xticks=[], yticks=[])
    top.colorbar(heat.imshow(survey.floor_percent, HEAT, vmin=0), label="% of maps", shrink=0.7)
    for name, (bars, *ends) in zip(stats, rest.subplots(3, len(stats)).T, strict=True):
        values = survey.table[name].to_numpy(np.float64)
        bars.hist(values[np.isfinite(values)], bin_edges(values), color=BLUE)
        bars.set(title=name)
        for limit in limits_on(name, rules):
            bars.axvline(limit, color=ORANGE, linestyle="--")
        rows = (int(np.argsort(way * values, kind="stable")[0]) for way in (1, -1))
        for axes, end, row in zip(ends, ("Lowest", "Highest"), rows, strict=True):
            level, seed = survey.level_at(row), survey.table["seed"].iloc[row]
            axes.imshow(draw_thumbnail(level, 400))
            value = STATS[name].show(stat_of(level, name))
            title = f"{end}: {value}, seed {printable_seed(seed)[:20]}"
            title += f", floor {level.storey.number}" if level.storey else ""
            axes.set_title(title, size=10, parse_math=False, family=families_for(title))
            axes.set_axis_off()
    figure.savefig(picture := io.BytesIO(), format="png")
    write_file(path, picture.getvalue())


def _draw_range(axes: "Axes", survey: "Survey", rules: Sequence[Rule], x: str, y: str) -> None:
    table = survey.table.head(_MOST_POINTS)
    passed = passes(rules, table)
    axes.scatter(table[x][passed], table[y][passed], 10, BLUE, alpha=0.5, label="passes")
    if rules:
        failed = table[~passed]
        axes.scatter(failed[x], failed[y], 12, ORANGE, marker="x", alpha=0.6, label="fails")
        axes.legend(loc="upper right")
    first = f", first {len(table):,} maps" if len(table) < len(survey.table) else ""
    axes.set(title=f"Expressive range{first}", xlabel=x, ylabel=y)
