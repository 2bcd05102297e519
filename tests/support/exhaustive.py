"""Cases that only CI runs."""

import pytest


def first_then_exhaustive(cases):
    """For `parametrize` with one name: every run has the first case, and CI has the rest too."""
    first, *rest = cases
    return [first, *(pytest.param(case, marks=pytest.mark.exhaustive) for case in rest)]
