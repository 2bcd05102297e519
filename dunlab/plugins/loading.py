"""Loads plug-ins from files and from installed packages."""

import hashlib
import importlib
import sys
import threading
import warnings
from dataclasses import dataclass
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from dunlab.core.errors import DunlabError
from dunlab.plugins.admission import replacing
from dunlab.plugins.faults import called, fault, located

ENTRY_POINTS = "dunlab.plugins"


@dataclass(frozen=True)
class PluginFile:
    """A file as it was last read. After an error, what it declared before still stands."""

    path: Path
    source: bytes | None  # None if it could not be read
    error: str = ""


_files: dict[Path, PluginFile] = {}
_one_at_a_time = threading.Lock()


def load_installed() -> None:
    for entry in entry_points(group=ENTRY_POINTS):
        try:
            # Only the module: it may be the very one whose use of dunlab led here.
            importlib.import_module(entry.module)
        except Exception as error:  # A broken package must not take dunlab down with it.
            message = (
                f"The dunlab plug-in {entry.name} was left out. {type(error).__name__}: {error}"
            )
            warnings.warn(message, stacklevel=1)


def load_file(name: str | Path) -> None:
    path = Path(name).expanduser().resolve()
    if not path.is_file():
        raise DunlabError(f"There is no plug-in file {name}.")
    source = path.read_bytes()
    _run(path, source)
    _files[path] = PluginFile(path, source)


def loaded_files() -> tuple[PluginFile, ...]:
    return tuple(_files.values())


def reload_changed() -> tuple[PluginFile, ...]:
    """Load again each file that has been saved since, and give them all as they now stand."""
    with _one_at_a_time:
        for path, known in _files.items():
            try:
                source = path.read_bytes()
            except OSError as error:
                _files[path] = PluginFile(path, None, f"{path.name}: {error.strerror}.")
                continue
            if source != known.source:
                try:
                    _run(path, source)
                    _files[path] = PluginFile(path, source)
                except DunlabError as error:
                    _files[path] = PluginFile(path, source, str(error))
        return loaded_files()


def _run(path: Path, source: bytes) -> None:
    import cloudpickle

    file = str(path)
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
    with replacing(file) as declared:
        called(exec, file, code, vars(module))
        if not declared:
            raise fault(file, None, "It has no @dunlab.generator and no @dunlab.stat.")
