"""All that a visitor has chosen. No other code touches Streamlit's session state.

A page reads with `recipe()` and `Linked.value`, and changes things only from a `bound` widget or
an `action`. Each such change is one step of undo, with no more said.
"""

from dunlab.app.state.binding import (
    action,
    announce_hidden_drafts,
    bound,
    bound_to,
    check_nothing_refused,
    event,
    refusal,
    retry,
)
from dunlab.app.state.browser_tab import Upload
from dunlab.app.state.events import heard, listen
from dunlab.app.state.history import redo, undo, work
from dunlab.app.state.polls import polled
from dunlab.app.state.recipes import (
    following,
    recipe,
    set_recipe,
    start_from,
    swap_sides,
    switch_generator,
    use_preset,
)
from dunlab.app.state.rules import readable_rules, typed_rules
from dunlab.app.state.runs import begin_run, end_run
from dunlab.app.state.visit import announce, part, reported, session, set_unbound
