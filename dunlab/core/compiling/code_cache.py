"""Where machine code is kept: in a folder named after all that went into it.

The name is a digest of a kernel's bytecode, of the constants that it reads, and of the same for
each function that it calls. So no edit leaves old code running, and an edit to a comment, or to
code that the kernel does not use, recompiles nothing.
"""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np
import platformdirs

if TYPE_CHECKING:
    from dunlab.core.compiling.source import Marked

VARIABLE = "NUMBA_CACHE_DIR"
# How kernels are rewritten and compiled goes into their machine code too.
_COMPILER = [
    (Path(__file__).parent / name).read_bytes() for name in ("source.py", "machine_code.py")
]


@cache
def root() -> Path | None:
    """A folder outside the package, which may be read-only. None if nowhere can be written.

    If the usual folder cannot be made, a temporary one lasts as long as this process. Child
    processes inherit it, so that they and this one can still use each other's code.
    """
    usual = Path(os.environ.get(VARIABLE) or platformdirs.user_cache_dir("dunlab"))
    with suppress(OSError):
        usual.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=usual).close()
        return usual
    with suppress(OSError):
        temporary = os.environ[VARIABLE] = tempfile.mkdtemp(prefix="dunlab-")
        atexit.register(shutil.rmtree, temporary, ignore_errors=True)
        with suppress(OSError):  # A read-only folder may have been filled when an image was built.
            shutil.copytree(usual, temporary, dirs_exist_ok=True, copy_function=shutil.copyfile)
        return Path(temporary)
    return None


def write(file: Path, content: bytes) -> None:
    """Another process finds the whole file or none, so processes share the cache with no lock."""
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_name(uuid.uuid4().hex)
    try:
        unfinished.write_bytes(content)
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)


def is_library(module: ModuleType) -> bool:
    """Whether Numba itself supplies what a kernel takes from this module."""
    return module.__name__.partition(".")[0] in {"numpy", *sys.stdlib_module_names}


def digest_of(marked: "Marked") -> str:
    def described(value: Any) -> Any:
        if hasattr(value, "marked"):
            return value.marked.digest
        if isinstance(value, CodeType):
            # The docstring is among the constants, but no instruction uses it.
            constants = [each for each in value.co_consts if each is not marked.function.__doc__]
            arguments = value.co_varnames[: value.co_argcount]
            return value.co_code, value.co_names, arguments, described(tuple(constants))
        if isinstance(value, ModuleType):
            return value.__name__ if is_library(value) else described(marked.members_used(value))
        if isinstance(value, dict):
            return [(name, described(each)) for name, each in value.items()]
        if isinstance(value, tuple):
            return described(type(value)), [described(each) for each in value]
        if isinstance(value, np.ndarray):
            return str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).digest()
        if isinstance(value, type):  # a NamedTuple or an enumeration
            parts = ("_fields", "_field_defaults", "__members__")
            return repr(value), value.__module__, [getattr(value, part, None) for part in parts]
        return (value.__module__, value.__name__) if callable(value) else value

    function = marked.function
    parts = (function.__code__, function.__defaults__, marked.globals, marked.is_inlined)
    text = repr((function.__module__, described(parts), sys.implementation.cache_tag))
    return hashlib.sha256(b"".join([text.encode(), *_COMPILER])).hexdigest()[:16]
