"""Community Cloud starts Streamlit with `runner.fastReruns` on, whatever config.toml says."""

import asyncio

from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.visitor import visitor
from tests.support.server import ROOT, serve, streamlit_command


def test_a_click_counts_though_another_message_is_right_behind_it():
    async def click_ten_times(server):
        async with visitor(server, "generator=cave&seed=0&width=24&height=24") as guest:
            button = guest.find("button", "icon-chevron_right").button
            seeds = []
            for _ in range(10):
                await guest.send(WidgetState(id=button.id, trigger_value=True))
                await guest.send()
                await guest.rerun()
                seeds.append(guest.find("text_input", "seed").text_input.default)
            return seeds

    start = streamlit_command(ROOT / "streamlit_app.py")
    with serve(lambda port: [*start(port), "--runner.fastReruns=true"]) as server:
        assert asyncio.run(click_ten_times(server)) == [str(seed) for seed in range(1, 11)]
