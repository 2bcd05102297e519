"""Loads plug-ins from files and from installed packages."""

import ast
import hashlib
import importlib
import sys
import threading
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import entry_points
from importlib.util import cache_from_source
from pathlib import Path
from types import ModuleType

from dunlab.core.errors import DunlabError
from dunlab.plugins.admission import replacing
from dunlab.plugins.calling import called, fault, located

ENTRY_POINTS = "dunlab.plugins"


@dataclass(frozen=True)
class PluginFile:
    """A file as it was last read. After an error, what it declared before still stands."""

    path: Path
    # Its content, and that of each module beside it that it may import. None stands for no file.
    sources: Mapping[Path, bytes | None]
    error: str = ""


_files: dict[Path, PluginFile] = {}
_one_at_a_time = threading.Lock()


def load_installed() -> None:
    for entry in entry_points(group=ENTRY_POINTS):
        try:
            # Only the module: it may be the very one whose use of dunlab led here.
            importlib.import_module(entry.module)
        except Exception as error:  # A broken package must not take dunlab down with it.
            cause = f"{type(error).__name__}: {error}"
            warnings.warn(f"The dunlab plug-in {entry.name} was left out. {cause}", stacklevel=1)


def load_file(name: str | Path) -> None:
    path = Path(name).expanduser().resolve()
    if not path.is_file():
        raise DunlabError(f"There is no plug-in file {name}.")
    _run(path, _sources_of(path))


def loaded_files() -> tuple[PluginFile, ...]:
    return tuple(_files.values())


def reload_changed() -> tuple[PluginFile, ...]:
    """Load again each file that has changed, or whose modules have, and give them all."""
    with _one_at_a_time:
        for path, known in _files.items():
            if any(_content(each) != source for each, source in known.sources.items()):
                sources = _sources_of(path)
                try:
                    _run(path, sources)
                except DunlabError as error:
                    _files[path] = PluginFile(path, sources, str(error))
        return loaded_files()


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def _sources_of(path: Path) -> dict[Path, bytes | None]:
    """Imports are read from the text, so that a module which is faulty or missing is watched."""
    sources: dict[Path, bytes | None] = {}
    waiting = [path]
    while waiting:
        if (file := waiting.pop()) not in sources:
            sources[file] = _content(file)
            waiting += (path.parent / f"{name}.py" for name in _imports_in(sources[file] or b""))
    return sources


def _imports_in(source: bytes) -> list[str]:
    names = []
    with suppress(SyntaxError, ValueError):  # Running the file reports these.
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                names += [each.name for each in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module:
                names.append(node.module)
    return names


def _modules_from(files: Iterable[Path]) -> list[ModuleType]:
    """Those of the files that have been imported."""
    found = ((sys.modules.get(file.stem), str(file)) for file in files)
    return [module for module, file in found if module and getattr(module, "__file__", "") == file]


def _run(path: Path, sources: Mapping[Path, bytes | None]) -> None:
    import cloudpickle

    file, beside = str(path), sources.keys() - {path}
    if (source := sources[path]) is None:
        raise fault(file, None, "The file is gone, or cannot be read.")
    try:
        # From the bytes, as Python's own cache misses a second save within a second.
        code = compile(source, file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        raise located(error, file) from error
    # Under a name of its own, so that a file called `random.py` hides no other module.
    module = ModuleType(f"dunlab_plugin_{hashlib.sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__ = file
    sys.modules[module.__name__] = module
    cloudpickle.register_pickle_by_value(module)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # for the modules beside it
    for old in _modules_from(beside):
        del sys.modules[old.__name__]
    for each in beside:
        with suppress(OSError):
            Path(cache_from_source(str(each))).unlink()
    importlib.invalidate_caches()
    with replacing(file) as declared:
        called(exec, file, code, vars(module))
        if not declared:
            raise fault(file, None, "It has no @dunlab.generator and no @dunlab.stat.")
    # A worker process would import a module once, and never see an edit.
    for new in _modules_from(beside):
        cloudpickle.register_pickle_by_value(new)
    _files[path] = PluginFile(path, sources)
