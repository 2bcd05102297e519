"""A call that can be sent to another process, with the plug-ins that it needs."""

import pickle
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from dunlab.core.errors import DunlabError
from dunlab.model.stats import STATS, add_stat

Result = TypeVar("Result")


class Call(Generic[Result]):
    """A function and its arguments. Calls are equal if both are."""

    def __init__(self, function: Callable[..., Result], *arguments: object) -> None:
        self.function, self.arguments = function, arguments
        self.plugin_stats = tuple(stat for stat in STATS.values() if stat.origin)

    def __call__(self) -> Result:
        return self.function(*self.arguments)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Call) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.function)

    def __reduce__(self) -> tuple[Any, ...]:
        return unpack, (self.pack(),)

    def pack(self, buffers: list[pickle.PickleBuffer] | None = None) -> bytes:
        """Plug-ins are pickled by value, so the other process does not need their files.

        Given a list of `buffers`, arrays are added to that instead of being copied.
        """
        import cloudpickle

        whole = self.plugin_stats, self.function, self.arguments
        try:
            packed: bytes = cloudpickle.dumps(whole, 5, None if buffers is None else buffers.append)
        except (TypeError, pickle.PicklingError) as error:
            raise DunlabError(
                f"A plug-in holds something that cannot go to another process ({error}). "
                "Make it inside the function that uses it."
            ) from error
        return packed


def unpack(packed: bytes, buffers: Iterable[Any] = ()) -> Call[Any]:
    plugin_stats, function, arguments = pickle.loads(packed, buffers=buffers)
    for stat in plugin_stats:
        add_stat(stat)
    return Call(function, *arguments)
