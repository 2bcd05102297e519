"""A process that runs one call at a time for the server.

A thread cannot be stopped inside a kernel, nor made to give its memory back. A process can, so the
code that a worker runs needs to know nothing of budgets.

    server  -- Call -->                                            worker
            <-- BEGUN, a STEP for each step, then DONE or FAILED --
"""

import io
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from enum import Enum, auto
from functools import partial
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeVar

import cloudpickle
import psutil

from dunlab.analysis.calls import Call, Result, unpack
from dunlab.core.errors import DunlabError
from dunlab.recipes.recipe import Recipe

_Item = TypeVar("_Item")
# A pickle with its arrays beside it, so that a large level is never copied on its way.
_Packed = tuple[bytes, list[pickle.PickleBuffer]]

_WATCH_SECONDS = 0.02
_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5)  # lower than the server's
# glibc would otherwise keep up to 64 MB of freed arrays, which count against the memory limit.
_THRIFTY = {"MALLOC_MMAP_THRESHOLD_": "4000000", "MALLOC_TRIM_THRESHOLD_": "16000000"}

after_step: ContextVar[Callable[[], None]] = ContextVar("after_step", default=lambda: None)


def steps(items: Iterable[_Item]) -> Iterator[_Item]:
    """Loop over this, and each item counts as one step in the progress of the work."""
    for item in items:
        yield item
        after_step.get()()


class _News(Enum):
    BEGUN = auto()
    STEP = auto()
    DONE = auto()
    FAILED = auto()
    GONE = auto()


class Worker:
    """The server's handle on one process."""

    def __init__(self) -> None:
        self._process = psutil.Popen(
            [sys.executable, "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _THRIFTY | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        with suppress(psutil.AccessDenied):  # The server may already run at a lower priority.
            self._process.nice(_PRIORITY)
        self._news: SimpleQueue[tuple[_News, Any]] = SimpleQueue()
        threading.Thread(target=self._listen, name="dunlab worker", daemon=True).start()
        self.is_idle = True

    def run(self, call: Call[Result], watch: Callable[[float, int], None]) -> Result:
        """The call's result, or its exception.

        `watch` is called often, with the processor time and the steps since it was last called. If
        it raises, the call is still under way and the worker must be ended.
        """
        buffers: list[pickle.PickleBuffer] = []
        packed = call.pack(buffers), buffers
        self.is_idle = False
        with suppress(OSError):  # If the process has gone, the listener reports it.
            _send(self._process.stdin, packed)
        counted = None  # Time counts from BEGUN, when the worker has imported what the call needs.
        while True:
            try:
                news, value = self._news.get(timeout=_WATCH_SECONDS)
            except Empty:
                news, value = None, None
            if news is _News.GONE:
                raise DunlabError("The work ended unexpectedly. The server may be out of memory.")
            self.is_idle = news in (_News.DONE, _News.FAILED)
            spent = 0.0
            if news is _News.BEGUN:
                counted = value
            elif counted is not None:
                spent = max(self._seconds() - counted, 0)
                counted += spent
            watch(spent, int(news is _News.STEP))
            if self.is_idle:
                result: Result = pickle.loads(value[0], buffers=value[1])
                if isinstance(result, BaseException):
                    raise result
                return result

    def memory(self) -> int:
        """Resident bytes."""
        with suppress(psutil.NoSuchProcess):
            return int(self._process.memory_info().rss)
        return 0

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def end(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.kill()
        with suppress(OSError):
            self._process.stdin.close()

    def _seconds(self) -> float:
        with suppress(psutil.NoSuchProcess):
            return _processor_seconds(self._process)
        return 0

    def _listen(self) -> None:
        with self._process.stdout as pipe:
            for message in _messages(pipe):
                self._news.put(message)
                del message  # A large result must not stay here until the next one comes.
        self._news.put((_News.GONE, None))
        self._process.wait()


def _processor_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return float(times.user + times.system)


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, protocol=5)
    pipe.flush()


def _messages(pipe: IO[bytes]) -> Iterator[Any]:
    """All that comes, until the other process ends, which it may do in the middle of a message."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def serve() -> None:
    """The worker's own main function."""
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # What a plug-in prints goes to the log.
    calls: SimpleQueue[_Packed] = SimpleQueue()
    threading.Thread(target=_take_calls, args=(calls,), daemon=True).start()
    after_step.set(lambda: _send(pipe, (_News.STEP, None)))
    this_process = psutil.Process()

    def answer() -> tuple[_News, _Packed]:
        try:
            call = unpack(*calls.get())
            _send(pipe, (_News.BEGUN, _processor_seconds(this_process)))
            return _News.DONE, _packed(call())
        except Exception as error:
            error.add_note(f"In the worker:\n{traceback.format_exc()}")
            return _News.FAILED, _packed(error)

    with suppress(KeyboardInterrupt):  # Ctrl-C in the server's terminal reaches its workers too.
        while True:
            _send(pipe, answer())


def _take_calls(calls: SimpleQueue[_Packed]) -> None:
    """The pipe closes however the server ends, and the worker then stops at once."""
    for packed in _messages(os.fdopen(os.dup(sys.stdin.fileno()), "rb")):
        calls.put(packed)
        del packed
    os._exit(0)


def _packed(result: object) -> _Packed:
    file, buffers = io.BytesIO(), list[pickle.PickleBuffer]()
    _ResultPickler(file, 5, buffers.append).dump(result)
    return file.getvalue(), buffers


class _ResultPickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        """A recipe returns by its generator's name, so that it has the server's own record."""
        if isinstance(value, Recipe):
            return partial(Recipe.of, value.generator, value.seed, **value.values), ()
        return super().reducer_override(value)
