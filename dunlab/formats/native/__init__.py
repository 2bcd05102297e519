"""The files that dunlab itself defines: a whole level as JSON, and a recipe as TOML."""
