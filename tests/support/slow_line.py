"""A proxy on loopback that delays the WebSocket both ways, as a distant server would."""

import asyncio
import threading
from contextlib import contextmanager, suppress


@contextmanager
def slow_line(port, seconds):
    """Gives the address of the server at `port`, by way of the delay."""
    loop = asyncio.new_event_loop()

    async def carry(source, sink, delay):
        with suppress(ConnectionError):
            while data := await source.read(1 << 20):
                loop.call_later(delay, sink.write, data)
        loop.call_later(delay, sink.close)

    async def connect(from_browser, to_browser):
        head = await from_browser.read(1 << 16)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        to_server.write(head)
        delay = seconds if b"/_stcore/stream" in head.partition(b"\r\n")[0] else 0
        with suppress(asyncio.CancelledError):  # asyncio would log it as an error.
            await asyncio.gather(
                carry(from_browser, to_server, delay), carry(from_server, to_browser, delay)
            )

    async def close():
        proxy.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    start = asyncio.start_server(connect, "127.0.0.1", 0)
    proxy = asyncio.run_coroutine_threadsafe(start, loop).result()
    try:
        yield f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/"
    finally:
        asyncio.run_coroutine_threadsafe(close(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
