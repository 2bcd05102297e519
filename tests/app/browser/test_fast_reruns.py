"""Community Cloud starts Streamlit with `runner.fastReruns` on, whatever config.toml says."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor

from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.visitor import visitor
from tests.support.plugins import HALL
from tests.support.server import dunlab_app_command, serve

# With 49 pillars, a map is not finished until the test has opened a pipe and closed it. The test
# then removes the pipe, as the click alone may make another such map before the slider has moved.
HELD_HALL = HALL.replace(
    "        return floor",
    "        if self.pillars == 49 and __import__('os').path.exists(__file__ + '.pipe'):\n"
    "            open(__file__ + '.pipe').read()\n"
    "        return floor",
)


async def seeds_after_clicks_on_a_busy_server(server, pipe):
    async with visitor(server, "generator=hall&seed=0") as guest:
        button = guest.find("button", "icon-chevron_right").button
        slider, seeds = guest.find("slider", "hall-pillars").slider, []

        def slide(pillars):
            return guest.send(WidgetState(id=slider.id, double_array_value={"data": [pillars]}))

        for pillars in range(10, 30):
            os.mkfifo(pipe)
            await slide(49)
            with pipe.open("w"):
                pipe.unlink()
                await guest.send(WidgetState(id=button.id, trigger_value=True))
                await slide(pillars)
                await guest.ping()
            while guest.find("slider", "hall-pillars").slider.default != [pillars]:
                await guest.wait_for_a_run()
            seeds.append(int(guest.find("text_input", "seed").text_input.default))
        return seeds


def test_a_click_counts_though_another_message_is_right_behind_it(tmp_path):
    (file := tmp_path / "hall.py").write_text(HELD_HALL)
    pipe = tmp_path / "hall.py.pipe"
    command = dunlab_app_command("--plugin", str(file))
    with serve(command, env={"STREAMLIT_RUNNER_FAST_RERUNS": "true"}) as server:
        # Playwright may be running an event loop in this thread.
        clicks = seeds_after_clicks_on_a_busy_server(server, pipe)
        assert ThreadPoolExecutor(1).submit(asyncio.run, clicks).result() == list(range(1, 21))
