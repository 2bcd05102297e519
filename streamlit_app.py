"""Starts the playground: `streamlit run streamlit_app.py`."""

from dunlab.app.main import run

run()
