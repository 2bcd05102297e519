"""The commands that look at many seeds: survey, hunt, paired, sweep and tune."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from dunlab.analysis import hunting, pairs, surveys, sweeps, tuning
from dunlab.analysis.engine import Engine, checked_seeds
from dunlab.analysis.knobs import find_param
from dunlab.analysis.picture import checked_path, save_picture
from dunlab.analysis.rules import Rule, columns_for, find_stat, needed_rules, parse_rules
from dunlab.analysis.verdicts import percent
from dunlab.cli import reports
from dunlab.cli.console import progress_bar, tell
from dunlab.cli.output import Output, OutputFlag, output_flag
from dunlab.cli.recipes import FloorsFlag, Source, ToFlag, read_source, recipe_command
from dunlab.core.errors import DunlabError, quoted
from dunlab.formats.native.recipe_file import write_recipe_file
from dunlab.model.settings import Param, Section
from dunlab.recipes.links import write_link
from dunlab.recipes.recipe import own_of

_PASS_RATE = Param(0.0, "Pass rate", "", Section.MAIN, low=0, high=1)

Rules = Annotated[
    Sequence[str],
    Parameter(
        help='Such as "route_length >= 60". Repeat it for more. They add to a recipe file\'s own.',
        show_default=False,
    ),
]
Seeds = Annotated[
    str | None, Parameter(help="Such as `0..9999` or `3,7,goblin`.", allow_leading_hyphen=True)
]
Workers = Annotated[int | None, Parameter(help="How many cores to use. No result depends on it.")]
Format = Annotated[
    Literal["text", "csv", "json"] | None,
    Parameter(help="A report to read, or data for a program. By default, as `--output` ends."),
]
_FORMATS = "csv", "json"
Stats = Annotated[
    Sequence[str],
    Parameter(help="A costly stat to measure too. Repeat it for more.", show_default=False),
]
RecipeOutput = Annotated[
    str | None,
    output_flag("Save the tuned settings and the rules as this recipe file. `-` prints it."),
]
Names = Annotated[Sequence[str], Parameter(show_default=False)]


@recipe_command
def survey(
    source: Source,
    *,
    seeds: Seeds = None,
    rule: Rules = (),
    stat: Stats = (),
    floors: FloorsFlag = None,
    to: ToFlag = (),
    min_pass: str | None = None,
    picture: Path | None = None,
    format: Format = None,
    output: OutputFlag = None,
    workers: Workers = None,
) -> int:
    """Measure a setting over many seeds (0..999 unless told), and hold it to rules.

    Parameters
    ----------
    min_pass
        Exit with status 1 if a smaller share of the seeds pass, such as `0.95` or `95%`.
    picture
        Draw the expressive range, heat map, histograms and extreme seeds in this PNG file.
    """
    out = Output.of(output, format, _FORMATS)
    typed, chosen = [*source.rules, *rule], checked_seeds(source.seeds(seeds, "0..999"))
    rules = _rules(source, rule)
    if min_pass is not None:
        needed_rules(typed, "--min-pass", source.recipe)
    least = 0 if min_pass is None else _share(min_pass)
    path = picture and checked_path(picture)
    stack = source.with_floors(floors, to).stack
    with _engine("Surveying", len(chosen) * (stack.count if stack else 1), workers) as engine:
        result = surveys.run_survey(
            source.recipe, chosen, columns_for(rules, stat, source.recipe), engine, stack
        )
    if path:
        save_picture(result, rules, path)
    summary = surveys.summarise(result.table)
    if out.format == "json":
        stats = json.loads(summary.to_json(orient="index"))
        out.write(
            json.dumps({"seeds": len(chosen), **result.findings(rules), "stats": stats}) + "\n"
        )
    else:
        reports.show(
            out, result.with_passes(rules), lambda: reports.survey_lines(result, summary, rules)
        )
    if (rate := result.verdict(rules).rate) < least:
        tell(
            f"dunlab: {percent(rate)} of the seeds pass, and --min-pass asks for {100 * least:g}%."
        )
        return 1
    return 0


@recipe_command
def hunt(
    source: Source,
    *,
    rule: Rules = (),
    count: int = hunting.COUNT,
    highest: str | None = None,
    lowest: str | None = None,
    seeds: Seeds = None,
    stat: Stats = (),
    format: Format = None,
    output: OutputFlag = None,
    workers: Workers = None,
) -> None:
    """Find the first or the best seeds that meet the rules, among 0..9999 unless told.

    Parameters
    ----------
    count
        How many seeds to find.
    highest
        A stat. Look at all the seeds, and give those in which it is highest.
    lowest
        The same, for the lowest.
    """
    out = Output.of(output, format, _FORMATS)
    goal = hunting.HuntGoal.of(_rules(source, rule), count, highest, lowest, source.recipe)
    chosen = checked_seeds(source.seeds(seeds, "0..9999"))
    with _engine("Hunting", len(chosen), workers) as engine:
        result = hunting.run_hunt(source.recipe, goal, chosen, engine, stat)
    tell(str(result))
    table = result.table[["seed", *goal.stats]]
    reports.show(out, result.table, lambda: [reports.as_text(table)] if len(table) else [])


@recipe_command
def paired(
    source: Source,
    *,
    change: Names = (),
    against: str | None = None,
    rule: Rules = (),
    seeds: Seeds = None,
    stat: Stats = (),
    format: Format = None,
    output: OutputFlag = None,
    workers: Workers = None,
) -> None:
    """Run settings A and B over the same seeds (0..999 unless told), to see which differ.

    Parameters
    ----------
    change
        A setting of B, such as `loops=3`. Repeat it for more.
    against
        Settings B as a generator, a recipe file or a link. Without it, B starts as a copy of A.
    """
    out = Output.of(output, format, _FORMATS)
    if not change and not against:
        raise DunlabError("Say what settings B are, with --change loops=3 or --against FILE.")
    b = read_source(against).recipe if against else source.recipe
    for text in change:
        name, _, value = text.partition("=")
        param = find_param(b, name)
        b = b.replace(**{param.name: param.from_text(value)})
    counted = b if own_of(b) else source.recipe
    rules = parse_rules([*source.rules, *rule], counted)
    chosen = checked_seeds(source.seeds(seeds, "0..999"))
    with _engine("Pairing", 2 * len(chosen), workers) as engine:
        result = pairs.run_pair(source.recipe, b, chosen, columns_for(rules, stat, counted), engine)
    reports.show(out, result.table(rules), lambda: reports.pair_lines(result, rules))


@recipe_command
def sweep(
    source: Source,
    *,
    over: Names = (),
    stat: str = "route_length",
    rule: Rules = (),
    seeds: Seeds = None,
    format: Format = None,
    output: OutputFlag = None,
    workers: Workers = None,
) -> None:
    """See how one or two settings move a stat and the pass rate, or which moves a stat most.

    Each point has the seeds 0..199 unless told.

    Parameters
    ----------
    over
        A setting: `density`, `density=0.3..0.6` or `loops=1,2,4`. Give it twice for a grid.
        Without it, each slider is nudged in turn, and they are ranked by their effect.
    stat
        The stat to report.
    """
    out = Output.of(output, format, _FORMATS)
    recipe, rules, chosen = (
        source.recipe,
        _rules(source, rule),
        checked_seeds(source.seeds(seeds, "0..199")),
    )
    name = find_stat(stat, recipe).name
    if not over:
        with _engine(
            "Nudging", len(sweeps.recipes_to_nudge(recipe)) * len(chosen), workers
        ) as engine:
            ranking = sweeps.run_nudges(recipe, chosen, [name], engine).ranking(name)
        moving = ranking[ranking["effect"] > 0]
        report = [
            f"The mean of {name}, with each slider nudged down and up:",
            reports.as_text(moving),
        ]
        reports.show(out, ranking, lambda: report if len(moving) else [f"No nudge moves {name}."])
        return
    axes = sweeps.checked_axes(recipe, [sweeps.parse_axis(recipe, text) for text in over])
    with _engine("Sweeping", sweeps.count_points(axes) * len(chosen), workers) as engine:
        result = sweeps.run_sweep(
            recipe, axes, rules, chosen, columns_for(rules, name, recipe), engine
        )
    reports.show(out, result.table, lambda: reports.sweep_lines(result, name))


@recipe_command
def tune(
    source: Source,
    *,
    rule: Rules = (),
    lock: Names = (),
    unlock: Names = (),
    budget: int = tuning.BUDGET,
    output: RecipeOutput = None,
    format: Literal["text", "json"] = "text",
    workers: Workers = None,
) -> None:
    """Search near these settings for the best pass rate, and check it on fresh seeds.

    Parameters
    ----------
    lock
        Sliders to leave alone, such as `density,loops`.
    unlock
        Switches, choices or sizes that it may change too, such as `width,height`.
    budget
        The most levels to build.
    format
        A report to read, or data for a program.
    """
    out = Output.of(output, "recipe", ())
    rules = needed_rules([*source.rules, *rule], "Tuning", source.recipe)
    names = tuning.unlocked(source.recipe, _split(lock), _split(unlock))
    with _engine("Tuning", budget, workers) as engine:
        result = tuning.run_tuning(source.recipe, rules, names, budget, engine)
    link = write_link(result.recipe)
    found = {
        "changes": result.changes,
        "pass_rate_before": result.before.rate,
        "pass_rate": result.pass_rate,
        "pass_interval": result.after.interval,
        "obstacle": result.obstacle,
        "link": link,
    }
    report = tell if output == "-" else print
    report(json.dumps(found) if format == "json" else f"{result}\nLink: ?{link}")
    if output:
        out.write(write_recipe_file(result.recipe, [str(rule) for rule in rules], source.stack))


@contextmanager
def _engine(doing: str, levels: int, workers: int | None) -> Iterator[Engine]:
    done = 0

    def advance(more: int, seconds: float) -> None:
        nonlocal done
        done += more
        update(done, levels)

    with progress_bar(doing) as update, Engine(workers, advance=advance) as engine:
        yield engine


def _rules(source: Source, more: Sequence[str]) -> tuple[Rule, ...]:
    return parse_rules([*source.rules, *more], source.recipe)


def _split(lists: Iterable[str]) -> list[str]:
    return re.findall(r"[^,\s]+", " ".join(lists))


def _share(text: str) -> float:
    tidy = _PASS_RATE.from_text(text)
    if not re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)(e-2)?", tidy) or float(tidy) > 1:
        raise DunlabError(f"--min-pass must be a share such as 0.95 or 95%, not {quoted(text)}.")
    return float(tidy)
