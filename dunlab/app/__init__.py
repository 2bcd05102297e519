"""The playground: the only code that imports Streamlit."""
