# Untested: no container engine has built this file. See docs/hosting.md.
FROM python:3.12-slim

COPY pyproject.toml requirements.txt README.md LICENSE /source/
COPY dunlab /source/dunlab
COPY docs /source/docs
RUN pip install --no-cache-dir /source && useradd --create-home dunlab

USER dunlab
# Compiled now, the generators are ready for the first visitor on a CPU like the builder's.
RUN python -m dunlab.app.warm_up

EXPOSE 8501
CMD ["dunlab", "app", "--address", "0.0.0.0", "--port", "8501", "--no-browser"]
