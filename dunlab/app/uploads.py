"""Streamlit keeps an upload until its widget's own ✕ is clicked, or the visit ends."""

from streamlit.runtime.scriptrunner import get_script_run_ctx


def free_uploads() -> None:
    """Drop the server's copies of this visitor's files. Call it once a file has been taken."""
    context = get_script_run_ctx()
    assert context
    context.uploaded_file_mgr.remove_session_files(context.session_id)
