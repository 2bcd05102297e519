"""The commands that look at many seeds: survey, hunt, paired, sweep and tune."""

import json
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter
from rich.console import Console
from rich.progress import Progress

from dunlab.analysis import hunting, pairs, surveys, sweeps, tuning
from dunlab.analysis.engine import Engine, checked_seeds
from dunlab.analysis.knobs import find_param
from dunlab.analysis.picture import checked_path, save_picture
from dunlab.analysis.rules import Rule, columns_for, find_stat, needed_rules, parse_rules
from dunlab.analysis.verdicts import percent
from dunlab.cli import reports
from dunlab.cli.output import Output, OutputFlag, output_flag, tell
from dunlab.cli.recipes import FloorsFlag, Repeated, Source, ToFlag, read_source, recipe_command
from dunlab.core.errors import DunlabError, quoted
from dunlab.core.seeds import Seed
from dunlab.formats.native.recipe_file import write_recipe_file
from dunlab.model.settings import Param, Section
from dunlab.recipes.links import write_link
from dunlab.recipes.recipe import own_of

_PASS_RATE = Param(0.0, "Pass rate", "", Section.MAIN, low=0, high=1)
_REDRAW_SECONDS = 0.1

Stats = Annotated[Repeated, Parameter(help="A costly stat to measure too. Repeat it for more.")]
RecipeOutput = Annotated[
    str | None,
    output_flag("Save the tuned settings and the rules as this recipe file. `-` prints it."),
]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class WorkFlags:
    """The flags that all these commands take.

    Parameters
    ----------
    rule
        Such as "route_length >= 60". Repeat it for more. They add to a file's or a link's own.
    workers
        How many cores to use. No result depends on it.
    """

    rule: Repeated = ()
    workers: int | None = None

    def rules(self, source: Source) -> tuple[Rule, ...]:
        return parse_rules([*source.rules, *self.rule], source.recipe)

    @contextmanager
    def engine(self, doing: str, levels: int) -> Iterator[Engine]:
        """An engine that shows its progress, if standard error is a terminal."""
        console, drawn = Console(stderr=True), 0.0
        # Rich would redraw from a thread, and a process that has threads cannot fork its workers.
        progress = Progress(console=console, transient=True, auto_refresh=False)
        task = progress.add_task(doing, total=levels)

        def advance(more: int, seconds: float) -> None:
            nonlocal drawn
            progress.advance(task, more)
            if console.is_terminal and time.monotonic() > drawn + _REDRAW_SECONDS:
                progress.refresh()
                drawn = time.monotonic()

        bar = progress if console.is_terminal else nullcontext()
        with bar, Engine(self.workers, advance=advance) as engine:
            yield engine


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class TableFlags(WorkFlags):
    """The flags of the commands that give a table.

    Parameters
    ----------
    seeds
        Such as `0..9999` or `3,7,goblin`.
    format
        A report to read, or data for a program. By default, as `--output` ends.
    """

    seeds: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None
    format: Literal["text", "csv", "json"] | None = None
    output: OutputFlag = None

    def out(self) -> Output:
        return Output.of(self.output, self.format, ("csv", "json"))

    def chosen_seeds(self, source: Source, otherwise: str) -> Sequence[Seed]:
        return checked_seeds(source.seeds(self.seeds, otherwise))


@recipe_command
def survey(
    source: Source,
    *,
    flags: TableFlags = TableFlags(),
    stat: Stats = (),
    floors: FloorsFlag = None,
    to: ToFlag = (),
    min_pass: str | None = None,
    picture: Path | None = None,
) -> int:
    """Measure a setting over many seeds (0..999 unless told), and hold it to rules.

    Parameters
    ----------
    min_pass
        Exit with status 1 if a smaller share of the seeds pass, such as `0.95` or `95%`.
    picture
        Draw the expressive range, heat map, histograms and extreme seeds in this PNG file.
    """
    out, rules, chosen = flags.out(), flags.rules(source), flags.chosen_seeds(source, "0..999")
    if min_pass is not None:
        needed_rules(map(str, rules), "--min-pass", source.recipe)
    least = 0 if min_pass is None else _share(min_pass)
    path = picture and checked_path(picture)
    stack = source.with_floors(floors, to).stack
    columns = columns_for(rules, stat, source.recipe)
    with flags.engine("Surveying", len(chosen) * (stack.count if stack else 1)) as engine:
        result = surveys.run_survey(source.recipe, chosen, columns, engine, stack)
    if path:
        save_picture(result, rules, path)
    summary = surveys.summarise(result.table)
    if out.format == "json":
        stats = json.loads(summary.to_json(orient="index"))
        found = {"seeds": len(chosen), **result.findings(rules), "stats": stats}
        out.write(json.dumps(found) + "\n")
    else:
        reports.show(out, result.with_passes(rules), reports.survey_lines(result, summary, rules))
    if (rate := result.verdict(rules).rate) < least:
        asked = f"{100 * least:g}%"
        tell(f"dunlab: {percent(rate)} of the seeds pass, and --min-pass asks for {asked}.")
        return 1
    return 0


@recipe_command
def hunt(
    source: Source,
    *,
    flags: TableFlags = TableFlags(),
    count: int = hunting.COUNT,
    highest: str | None = None,
    lowest: str | None = None,
    stat: Stats = (),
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
    out = flags.out()
    goal = hunting.HuntGoal.of(flags.rules(source), count, highest, lowest, source.recipe)
    chosen = flags.chosen_seeds(source, "0..9999")
    with flags.engine("Hunting", len(chosen)) as engine:
        result = hunting.run_hunt(source.recipe, goal, chosen, engine, stat)
    tell(str(result))
    table = result.table[["seed", *goal.stats]]
    reports.show(out, result.table, [reports.as_text(table)] if len(table) else [])


@recipe_command
def paired(
    source: Source,
    *,
    flags: TableFlags = TableFlags(),
    change: Repeated = (),
    against: str | None = None,
    stat: Stats = (),
) -> None:
    """Run settings A and B over the same seeds (0..999 unless told), to see which differ.

    Parameters
    ----------
    change
        A setting of B, such as `loops=3`. Repeat it for more.
    against
        Settings B as a generator, a recipe file or a link. Without it, B starts as a copy of A.
    """
    out = flags.out()
    if not change and not against:
        raise DunlabError("Say what settings B are, with --change loops=3 or --against FILE.")
    b = read_source(against).recipe if against else source.recipe
    for text in change:
        name, _, value = text.partition("=")
        param = find_param(b, name)
        b = b.replace(**{param.name: param.from_text(value)})
    counted = b if own_of(b) else source.recipe
    rules = parse_rules([*source.rules, *flags.rule], counted)
    chosen = flags.chosen_seeds(source, "0..999")
    with flags.engine("Pairing", 2 * len(chosen)) as engine:
        result = pairs.run_pair(source.recipe, b, chosen, columns_for(rules, stat, counted), engine)
    reports.show(out, result.table(rules), reports.pair_lines(result, rules))


@recipe_command
def sweep(
    source: Source,
    *,
    flags: TableFlags = TableFlags(),
    over: Repeated = (),
    stat: str = "route_length",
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
    out, rules, chosen = flags.out(), flags.rules(source), flags.chosen_seeds(source, "0..199")
    recipe = source.recipe
    name = find_stat(stat, recipe).name
    if not over:
        levels = len(sweeps.recipes_to_nudge(recipe)) * len(chosen)
        with flags.engine("Nudging", levels) as engine:
            ranking = sweeps.run_nudges(recipe, chosen, [name], engine).ranking(name)
        reports.show(out, ranking, reports.ranking_lines(ranking, name))
        return
    axes = sweeps.checked_axes(recipe, [sweeps.parse_axis(recipe, text) for text in over])
    columns = columns_for(rules, name, recipe)
    with flags.engine("Sweeping", sweeps.count_points(axes) * len(chosen)) as engine:
        result = sweeps.run_sweep(recipe, axes, rules, chosen, columns, engine)
    reports.show(out, result.table, reports.sweep_lines(result, name))


@recipe_command
def tune(
    source: Source,
    *,
    flags: WorkFlags = WorkFlags(),
    lock: Repeated = (),
    unlock: Repeated = (),
    budget: int = tuning.BUDGET,
    output: RecipeOutput = None,
    format: Literal["text", "json"] = "text",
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
    rules = needed_rules([*source.rules, *flags.rule], "Tuning", source.recipe)
    names = tuning.unlocked(source.recipe, _split(lock), _split(unlock))
    with flags.engine("Tuning", budget) as engine:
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
        out.write(write_recipe_file(result.recipe, rules, source.stack))


def _split(lists: Iterable[str]) -> list[str]:
    return re.findall(r"[^,\s]+", " ".join(lists))


def _share(text: str) -> float:
    tidy = _PASS_RATE.from_text(text)
    if not re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)(e-2)?", tidy) or float(tidy) > 1:
        raise DunlabError(f"--min-pass must be a share such as 0.95 or 95%, not {quoted(text)}.")
    return float(tidy)
