"""Small helpers for the sentences that dunlab writes."""

import numpy as np

from dunlab.core.arrays import Mask


def counted(count: int | Mask, noun: str) -> str:
    """A phrase such as `1 tile` or `1,200 tiles`. A mask is counted first."""
    number = int(np.sum(count))
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
