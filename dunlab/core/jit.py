"""The marks for code that Numba compiles, and the choice of when to compile it.

`@kernel` marks a loop that Python calls. `@inner` marks a small helper, which is copied into the
kernels that call it. Python may call either, and either may call the other. `@simple` is `@inner`
for a line or two that Python runs as written, sooner than it could call machine code.

Compiling takes far longer than a small map does, so a kernel runs as plain Python until its
machine code is in the cache, or until the work proves large. The results are the same either way,
because both ways run one rewritten form of the source, in which:

- An integer read from an array (`a[i]`, `for x in a`) is an `int` of 64 bits, however narrow the
  array, and so are `int(x)` and casts such as `np.uint8(x)`. Arithmetic needs no widening casts.
- A value stored in an array, or cast, wraps round to fit that type.
- A `bool` counts as 0 or 1 in arithmetic, and `~` of a `bool` is `not`.

A kernel's author keeps to these rules:

- Take and return ints, floats, bools, NumPy arrays, and tuples or NamedTuples of those. Change
  nothing but the arrays among the arguments. Globals are constants, frozen when compiled.
- Keep every `int` within 64 signed bits. Arithmetic that is meant to wrap round uses `np.uint64`,
  the one type that is read as it is. Make both operands `np.uint64`, shift counts and constants
  included, and come back with `int(x)`. Pass such a value to and from Python in an array.
- Keep an index within its array, do not divide by zero, and shift by 0 to 63 only. Plain Python
  raises where machine code goes wrong in silence, so `NUMBA_DISABLE_JIT=1` finds such faults.
- Never use a negative index, unless it is written as a number such as `-1`.
- Read arrays by index or in a `for` loop. Put `int()` round an integer that comes any other way,
  such as `a.max()`. Floats are 64 bits wide.
- From Python, pass `int(a[i])`: a narrow NumPy scalar works, but makes the call far slower.
- Do not recurse, and define kernels in a source file.
"""

import logging
import os
import threading
import time
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar, cast

import numpy as np

from dunlab.core.compiling import background, plain
from dunlab.core.compiling.source import Marked, NotCompiledError

_Function = TypeVar("_Function", bound=Callable[..., Any])

# The time that a process may spend in uncompiled kernels before it compiles them instead. In a
# server, which never compiles, it is the time that one call may take before it waits for the child.
PLAIN_SECONDS = 3.0
COMPILING = "Compiling for this machine, which can take a minute. Later runs start at once."

_NEVER_COMPILES = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")

_compiles_first = os.environ.get("DUNLAB_COMPILE_FIRST", "0") not in ("", "0")
_is_server = False
_seconds_left = PLAIN_SECONDS


class _Thread(threading.local):
    is_patient = False
    plain_seconds = 0.0


_this_thread = _Thread()

# Kernels allocate scratch grids. glibc hands each large one back to the system when it is freed,
# unless it has already seen a larger block freed, such as this one, whose pages are never touched.
# Without it, page faults make maps of 256 x 256 and more take 1.7 to 1.9 times as long.
np.empty(31 << 20, np.uint8)


def kernel(function: _Function) -> _Function:
    """Mark a function to be compiled. Its machine code is cached, and releases the GIL."""
    return _mark(function, is_inlined=False)


def inner(function: _Function) -> _Function:
    """Mark a small helper of a tight loop, to be copied into each kernel that calls it."""
    return _mark(function, is_inlined=True)


def simple(function: _Function) -> _Function:
    """Like `inner`, for a helper that needs none of the rewriting: it reads no array's items."""
    function.marked = Marked(function, is_inlined=True)  # type: ignore[attr-defined]
    return function


def compile_first() -> None:
    """From now on, compile each kernel at its first call, as `DUNLAB_COMPILE_FIRST=1` does."""
    global _compiles_first
    _compiles_first = True


@cache
def compile_in_background() -> None:
    """Leave compiling to a child process, as a server should.

    This process runs kernels uncompiled meanwhile. The workers that it starts wait for the machine
    code instead, because their work is large, and its cost is judged by their processor time.
    """
    global _is_server
    _is_server = True
    if not _compiles_first and not _NEVER_COMPILES:
        background.start()


def be_patient() -> None:
    """Have this thread of a server wait for machine code, and leave the interpreter to pages."""
    _this_thread.is_patient = True


def plain_seconds() -> float:
    """This thread's processor time so far in kernels that were yet to be compiled."""
    return _this_thread.plain_seconds


def thread_time() -> float:
    """Like `time.thread_time`, less `plain_seconds`, which say nothing of what the work costs."""
    return time.thread_time() - plain_seconds()


def _mark(function: _Function, is_inlined: bool) -> _Function:
    marked = Marked(function, is_inlined)

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        try:
            return marked.machine_code(*arguments, **named)
        except NotCompiledError:
            pass
        return _call_without_machine_code(marked, marked.in_order(arguments, named))

    call.marked = marked  # type: ignore[attr-defined]
    return cast(_Function, call)


def _call_without_machine_code(marked: Marked, arguments: tuple[Any, ...]) -> Any:
    if _NEVER_COMPILES:
        return plain.run(marked, arguments)
    if not _compiles_first and not _load(marked, arguments):
        try:
            if background.request(marked, arguments):
                return _run_plain_until_compiled(marked, arguments)
            return _run_plain_while_time_lasts(marked, arguments)
        except plain.StoppedError:
            pass
        while background.request(marked, arguments):
            time.sleep(background.POLL_SECONDS)
        if not _load(marked, arguments) and not _compiles_first:
            compile_first()
            logging.getLogger("dunlab").warning(COMPILING)
    from dunlab.core.compiling import machine_code

    machine_code.load_or_compile(marked, machine_code.kinds_of(marked, arguments))
    return marked.machine_code(*arguments)


def _load(marked: Marked, arguments: tuple[Any, ...]) -> bool:
    """Take the machine code from the cache, if it is there. Numba is imported only if it may be."""
    if not marked.may_be_cached():
        return False
    from dunlab.core.compiling import machine_code

    return machine_code.load(marked, machine_code.kinds_of(marked, arguments))


def _run_plain_until_compiled(marked: Marked, arguments: tuple[Any, ...]) -> Any:
    began = time.thread_time()
    deadline = began + (PLAIN_SECONDS if _is_server and not _this_thread.is_patient else 0)

    def should_stop() -> bool:
        return time.thread_time() >= deadline or not background.request(marked, arguments)

    try:
        return plain.run(marked, arguments, should_stop)
    finally:
        _this_thread.plain_seconds += time.thread_time() - began


def _run_plain_while_time_lasts(marked: Marked, arguments: tuple[Any, ...]) -> Any:
    global _seconds_left
    began = time.thread_time()
    deadline = began + _seconds_left
    try:
        return plain.run(marked, arguments, lambda: time.thread_time() >= deadline)
    finally:
        spent = time.thread_time() - began
        _seconds_left -= spent
        _this_thread.plain_seconds += spent
