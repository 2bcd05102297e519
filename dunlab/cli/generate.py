"""`dunlab generate` and `dunlab open`: levels on standard output, or as files."""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from dunlab.analysis.rules import parse_rules
from dunlab.cli.measure import ReadingFlags, load_or_ask
from dunlab.cli.output import output_flag, path_of, tell
from dunlab.cli.recipes import (
    FloorsFlag,
    Repeated,
    Source,
    ToFlag,
    existing_file,
    read_source,
    recipe_command,
)
from dunlab.cli.streams import has_reader
from dunlab.core.errors import DunlabError, either, quoted
from dunlab.core.files import check_writable, write_file
from dunlab.core.seeds import format_seeds, parse_seeds
from dunlab.formats.exporting.file_names import recipe_stem, unused
from dunlab.formats.exporting.files import Files, files_of
from dunlab.formats.exporting.overwriting import is_outgrown, is_supporting, may_hold_edits
from dunlab.formats.exporting.registry import BY_SUFFIX, FORMATS, Format, find_format
from dunlab.formats.importing.loading import is_recipe_file, read_file
from dunlab.formats.native.recipe_file import read_recipe_file, write_recipe_file
from dunlab.model.level import Level
from dunlab.recipes.kept import LINK_FIELD, Look, looks_in
from dunlab.recipes.links import Notices, read_link, split_link

_MOST_SEEDS = 100_000
_MOST_LISTED = 5
_NOT_TEXT = ("png", "pdf")
_FORMAT_HELP = f"One of {either(FORMATS)}. By default, text or as `--output` ends."
_OUTPUT_HELP = "A folder, or a file such as `cave.png`. Without it, or with `-`, it is printed."

SeedsFlag = Annotated[
    str | None,
    Parameter(help="Several levels, such as `1..8` or `3,7,goblin`.", allow_leading_hyphen=True),
]


@Parameter(name="*", negative=())
@dataclass(frozen=True, kw_only=True)
class ExportFlags:
    """What to write, and where.

    Parameters
    ----------
    tile_size
        Pixels a tile, for png, uvtt and tileset-template.
    tileset
        A PNG of your own art, painted on `--format tileset-template`.
    title
        For gm-pack: the name of your adventure, which heads each page.
    paper
        For gm-pack: a4, the default, or letter.
    battle_map
        For gm-pack: add the players' map at one inch a square.
    force
        Replace maps, tilesets and project files that were edited.
    """

    format: Annotated[str | None, Parameter(help=_FORMAT_HELP)] = None
    output: Annotated[str | None, output_flag(_OUTPUT_HELP)] = None
    tile_size: int | None = None
    tileset: str | None = None
    title: str | None = None
    paper: str | None = None
    battle_map: bool = False
    force: bool = False


@dataclass(frozen=True)
class _Target:
    flags: ExportFlags
    format: Format
    folder: Path | None = None  # None for standard output
    file_name: str | None = None  # in place of the level's own

    @classmethod
    def of(cls, flags: ExportFlags) -> "_Target":
        """Check the place before the work starts."""
        format, output = flags.format, flags.output
        if not (path := path_of(output)):
            return cls(flags, find_format(format or "text"))
        suffix = path.suffix.lower().removeprefix(".")
        if not suffix[:1].isalpha() or path.is_dir() or str(output).endswith(("/", os.sep)):
            check_writable(path / "a-file")
            return cls(flags, find_format(format or "text"), path)
        check_writable(path)
        if suffix not in BY_SUFFIX:
            raise DunlabError(
                f"dunlab writes no {quoted(path.suffix)} files. End a folder's name with /."
            )
        ending = BY_SUFFIX[suffix]
        chosen = find_format(format) if format else ending
        if chosen.suffix != ending.suffix:
            raise DunlabError(f"A {format} file ends in .{chosen.suffix}, not {path.suffix}.")
        return cls(flags, chosen, path.parent, path.name)

    def files(self, levels: Level | Iterator[Level], **more: Any) -> Files:
        names = "tile_size", "tileset", "title", "paper", "battle_map"
        options = {name: getattr(self.flags, name) for name in names}
        return files_of(levels, self.format, **options, **more)


@recipe_command
def generate(
    source: Source,
    *,
    seeds: SeedsFlag = None,
    floors: FloorsFlag = None,
    to: ToFlag = (),
    export: ExportFlags = ExportFlags(),
    rule: Annotated[Repeated, Parameter(help="A rule for `--format recipe` to keep.")] = (),
) -> None:
    """Make a level, and print or export it."""
    target = _Target.of(export)
    if rule and not target.format.takes_rules:
        raise DunlabError("--rule goes with --format recipe. To find seeds, use dunlab hunt.")
    parse_rules(rule, source.recipe)
    source = replace(source, rules=(*source.rules, *rule))
    _deliver_seeds(source.with_floors(floors, to), seeds, target)


def open_link(
    source: str,
    /,
    *,
    seeds: SeedsFlag = None,
    floors: FloorsFlag = None,
    to: ToFlag = (),
    export: ExportFlags = ExportFlags(),
    reading: ReadingFlags = ReadingFlags(),
) -> None:
    """Print or export the level in a link or a file.

    Parameters
    ----------
    source
        A link in quotes, a recipe file or a map file. A link to Compare gives all its seeds,
        all its floors, or all its kept looks.
    """
    target = _Target.of(export)
    if not (path := existing_file(source)):
        linked, fields = read_source(source), split_link(source, Notices())
        if LINK_FIELD in fields:
            if seeds is not None or floors is not None or to:
                raise DunlabError("Kept looks have their own seeds and floors, so give neither.")
            _deliver_looks(looks_in(fields[LINK_FIELD]), target)
            return
        shows_floors = fields.get("compare.mode", "").lower() == "floors"
        if fields.get("page", "").lower() == "compare":
            linked = replace(linked, stack=linked.stack if shows_floors else None, on_floor=None)
        if seeds is None and fields.get("page", "").lower() == "compare" and not shows_floors:
            seeds = ",".join(filter(None, map(fields.get, ("seeds", "pins")))) or None
        _deliver_seeds(linked.with_floors(floors, to), seeds, target)
    elif is_recipe_file(data := read_file(path), source):
        _deliver_seeds(Source(*read_recipe_file(data)).with_floors(floors, to), seeds, target)
    elif seeds is not None or floors is not None or to:
        flag = "--seeds" if seeds is not None else "--floors"
        raise DunlabError(f"{flag} goes with a link or a recipe file, not with a map file.")
    else:
        loaded = load_or_ask(data, source, reading)
        _deliver(target.files(loaded, name=Path(source).stem), 1, target, path)


def _deliver_seeds(source: Source, typed: str | None, target: _Target) -> None:
    typed = source.seeds(typed, format_seeds([source.recipe.seed]))
    seeds = list(dict.fromkeys(parse_seeds(typed, _MOST_SEEDS)))
    if not seeds:
        raise DunlabError("--seeds is empty. Give some, such as 1..8 or 3,7,goblin.")
    sources = [replace(source, recipe=replace(source.recipe, seed=seed)) for seed in seeds]
    _deliver_sources(sources, [f"seed {seed}" for seed in seeds], target)


def _deliver_looks(looks: Sequence[Look], target: _Target) -> None:
    names = [look.name for look in looks]
    if "names" in target.format.options:
        _deliver(target.files((look.level() for look in looks), names=names), 1, target)
    else:
        links = (read_link(look.link) for look in looks)
        _deliver_sources([Source(each.recipe, stack=each.stack) for each in links], names, target)


def _deliver_sources(sources: Sequence[Source], names: Sequence[str], target: _Target) -> None:
    """The names head each level that is printed, and each warning."""
    rules = sources[0].rules if sources else ()
    if target.format.takes_rules and any(each.stack for each in sources):
        _deliver(_recipe_files(sources), len(sources), target)
        return
    count = sum(each.stack.count if each.stack and not each.on_floor else 1 for each in sources)
    is_listing = count > 1 and target.folder is None and target.format is FORMATS["text"]

    def levels() -> Iterator[Level]:
        named = zip(names, sources, strict=True)
        built = ((name, level) for name, each in named for level in each.levels())
        for place, (name, level) in enumerate(built):
            heading = name + (f", floor {level.storey.number}" if level.storey else "")
            for warning in level.warnings:
                tell(f"warning: {f'{heading}: ' * (count > 1)}{warning}")
            if is_listing:
                print("\n" * (place > 0) + heading, flush=True)
            yield level

    files = target.files(levels(), rules=rules)
    _deliver(files, 1 if is_listing else target.format.file_count(count, len(sources)), target)


def _recipe_files(sources: Sequence[Source]) -> Files:
    """One recipe file holds all the floors."""
    stems: set[str] = set()
    for each in sources:
        stems.add(stem := unused(recipe_stem(each.recipe), stems))
        yield f"{stem}.toml", write_recipe_file(each.recipe, each.rules, each.stack)


def _deliver(files: Files, count: int, target: _Target, original: Path | None = None) -> None:
    """`count` is how many files there are, without the tileset."""
    advice = "Name a folder, as in --output out/."
    is_one_file = target.file_name or not target.folder
    if is_one_file and (count > 1 or target.format.is_folder):
        raise DunlabError(f"That makes {f'{count:,}' if count > 1 else 'several'} files. {advice}")
    if target.folder is None:
        if target.format.has_tileset:
            raise DunlabError(f"The map comes with a tileset. {advice}")
        if target.format.suffix in _NOT_TEXT and sys.stdout.isatty():
            raise DunlabError(f"A terminal cannot show that. {advice}")
        for _, data in files:
            sys.stdout.buffer.write(data)
            if not has_reader():
                break
        return
    _write_files(files, target.folder, target, original)


def _write_files(files: Files, folder: Path, target: _Target, original: Path | None) -> None:
    """Write all that destroys no edits, and then say what was left as it is."""
    kept, refused = [], []
    for place, (name, data) in enumerate(files):
        path = folder / (target.file_name if target.file_name and not place else name)
        if original and path.exists() and path.samefile(original):
            raise DunlabError(f"That would write over {original}. Choose another --output.")
        old = path.read_bytes() if path.is_file() and not target.flags.force else data
        if old != data and not is_outgrown(old, target.format):
            if is_supporting(name, target.format):
                kept.append(path)
                continue
            if may_hold_edits(old, target.format):
                refused.append(path)
                continue
        write_file(path, data)
        print(path)
    if kept:
        tell(f"Kept your {_listed(kept)}. To replace everything with a fresh export, add --force.")
    if refused:
        raise DunlabError(
            f"Did not replace {_listed(refused)}, as that could destroy edits. "
            "Choose another --output, or add --force."
        )


def _listed(paths: Sequence[Path]) -> str:
    more = len(paths) - _MOST_LISTED
    return ", ".join(map(str, paths[:_MOST_LISTED])) + (f" and {more:,} more" if more > 0 else "")
