"""What `dunlab app` runs. Streamlit takes its settings from the folder beside this script."""

from dunlab.app.main import run

run()
