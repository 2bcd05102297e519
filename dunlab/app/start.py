"""Where the app's scripts enter. It imports nothing of ours until it runs."""

import gc
import sys


def run() -> None:
    # Imports make many objects, which the collector would walk again and again.
    if "dunlab.app.main" not in sys.modules:
        gc.disable()
    try:
        from dunlab.app import main
        from dunlab.core import jit

        jit.compile_in_background()
        main.run()
    finally:
        gc.enable()
