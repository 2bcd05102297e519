"""A visitor without a browser: it speaks Streamlit's own protocol over a WebSocket."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

from tests.support.server import Server


class Visitor:
    def __init__(self, socket: ClientConnection, query: str) -> None:
        self._socket, self._query = socket, query
        self.elements: list[Element] = []  # of the last run
        self.errors: list[str] = []  # of all runs

    def find(self, kind: str, key: str) -> Element | None:
        """The widget or component of the last run that has that key."""
        found = (
            element
            for element in self.elements
            if element.HasField(kind) and getattr(element, kind).id.endswith(f"-{key}")
        )
        return next(found, None)

    async def slide(self, key: str, value: float) -> None:
        state = WidgetState(id=self.find("slider", key).slider.id)
        state.double_array_value.data.append(value)
        await self.rerun(state)

    @property
    def cancel_button(self) -> Element | None:
        return next((each for each in self.elements if each.button.label == "Cancel"), None)

    async def click(self, key: str) -> None:
        await self.press(self.find("button", key))

    async def press(self, element: Element) -> None:
        await self.rerun(WidgetState(id=element.button.id, trigger_value=True))

    async def wait_for_work(self) -> None:
        """Look as often as the progress bar does."""
        while self.cancel_button:
            await asyncio.sleep(0.4)
            await self.rerun()

    async def send(self, *changes: WidgetState) -> None:
        request = BackMsg()
        request.rerun_script.query_string = self._query
        request.rerun_script.widget_states.widgets.extend(changes)
        await self._socket.send(request.SerializeToString())

    async def ping(self) -> None:
        """Wait until the server has received all that was sent."""
        await (await self._socket.ping())

    async def rerun(self, *changes: WidgetState) -> None:
        await self.send(*changes)
        await self.wait_for_a_run()

    async def wait_for_a_run(self) -> None:
        while True:
            message = ForwardMsg.FromString(await self._socket.recv())
            match message.WhichOneof("type"):
                case "new_session":
                    self.elements = []
                case "page_info_changed":
                    self._query = message.page_info_changed.query_string
                case "delta":
                    self._take(message.delta.new_element)
                case "script_finished":
                    if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                        return

    def _take(self, element: Element) -> None:
        self.elements.append(element)
        if element.HasField("exception"):
            self.errors.append(element.exception.message)
        elif element.alert.format == Alert.ERROR:
            self.errors.append(element.alert.body)


@asynccontextmanager
async def visitor(server: Server, query: str) -> AsyncIterator[Visitor]:
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    async with connect(
        address, subprotocols=["streamlit"], max_size=None, max_queue=None, proxy=None
    ) as socket:
        arrived = Visitor(socket, query)
        await arrived.rerun()
        yield arrived
