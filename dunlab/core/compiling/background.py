"""Compiles in a child process on behalf of a server and its workers.

A thread that compiled would hold the interpreter, and the compiler's memory is never given back.

    server or worker  --writes-->  a request, in a folder of the cache
    server            --starts-->  the child, whenever there are requests
    child             --writes-->  the machine code, and then marks the request as tried

The child ends when it has had nothing to do for a few seconds, or when the server does.
"""

import atexit
import os
import pickle
import shutil
import subprocess
import sys
import threading
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from dunlab.core.compiling import code_cache
from dunlab.core.compiling.source import Marked

POLL_SECONDS = 0.1
_IDLE_SECONDS = 3
# The compiler's memory only grows, so after this much processor time a new child takes over.
_WORKING_SECONDS = 12
_VARIABLE = "DUNLAB_COMPILE_REQUESTS"  # It names the folder, and workers inherit it.
_WANTED, _TRIED = ".wanted", ".tried"


def start() -> None:
    """From now on, serve the requests of this process and of those that it starts."""
    if root := code_cache.root():
        folder = root / f"requests-{uuid.uuid4().hex}"
        os.environ[_VARIABLE] = str(folder)
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        threading.Thread(target=_supervise, args=(folder,), name=__name__, daemon=True).start()


def request(marked: Marked, arguments: tuple[Any, ...]) -> bool:
    """Ask for machine code, or ask again. False if there is no child to ask, or it has tried."""
    if _VARIABLE not in os.environ:
        return False
    from dunlab.core.compiling import machine_code

    kinds = machine_code.kinds_of(marked, arguments)
    file = Path(os.environ[_VARIABLE], f"{marked.digest}-{machine_code.name_for(kinds)}{_WANTED}")
    if file.with_suffix(_TRIED).exists():
        return False
    try:
        if file.exists():
            os.utime(file)
        else:
            function = marked.function
            code_cache.write(file, pickle.dumps((function.__module__, function.__name__, kinds)))
    except FileNotFoundError:  # The child has just finished with it.
        pass
    except (OSError, AttributeError, pickle.PicklingError):  # a full disk, or a local class
        return False
    return True


def _supervise(folder: Path) -> None:
    while True:
        time.sleep(POLL_SECONDS)
        if not _latest_request(folder):
            continue
        command = [sys.executable, "-m", __name__, str(folder)]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        # In a group of its own, the child does not print a traceback at the server's Ctrl-C.
        options = {"stdin": subprocess.PIPE, "env": environment, "process_group": 0}
        with suppress(OSError), subprocess.Popen(command, **options) as child:  # type: ignore[call-overload]
            if child.wait() == 0:
                continue
        # The child could not start, or was killed. Those who wait must compile for themselves.
        while file := _latest_request(folder):
            _mark_tried(file)


def _latest_request(folder: Path) -> Path | None:
    """Each uncompiled call renews its request, so the latest is likely to save the most time."""
    with suppress(FileNotFoundError):
        return max(folder.glob(f"*{_WANTED}"), key=os.path.getmtime, default=None)
    return None


def _mark_tried(file: Path) -> None:
    file.replace(file.with_suffix(_TRIED))


def _compile_requests(folder: Path) -> None:
    from importlib import import_module

    from dunlab.core.compiling import machine_code

    last_busy = time.monotonic()
    while time.monotonic() < last_busy + _IDLE_SECONDS and time.process_time() < _WORKING_SECONDS:
        if file := _latest_request(folder):
            # Whoever asked will try for itself, and so meet and report the same fault.
            with suppress(Exception):
                module, name, kinds = pickle.loads(file.read_bytes())
                machine_code.load_or_compile(getattr(import_module(module), name).marked, kinds)
            _mark_tried(file)
            last_busy = time.monotonic()
        else:
            time.sleep(POLL_SECONDS)


def _end_with_the_server() -> None:
    """Wait on the pipe from the server, which closes however the server ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(5)  # The server's pages must not wait for the compiler.
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    _compile_requests(Path(sys.argv[1]))
