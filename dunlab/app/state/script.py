"""The components of this folder, which show nothing."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from dunlab.formats.web.sources import module_source


def component_of(name: str) -> Callable[..., Any]:
    """The one in `name.js`."""
    return st.components.v2.component(f"dunlab_{name}", js=module_source(f"app/state/{name}.js"))
