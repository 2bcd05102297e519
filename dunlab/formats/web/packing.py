"""Arrays on their way to a browser. `unpacked` in common.js reads them."""

import base64
import zlib
from collections.abc import Iterable
from typing import Any

from numpy.typing import NDArray


def packed(arrays: Iterable[NDArray[Any]], effort: int = 1) -> str:
    """Their bytes end to end, deflated, as text. It takes one array at a time, to spare memory."""
    packer = zlib.compressobj(effort)
    parts = [packer.compress(array.tobytes()) for array in arrays]
    return base64.b64encode(b"".join([*parts, packer.flush()])).decode()
