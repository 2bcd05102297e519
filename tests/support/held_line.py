"""A line on which the test decides when answers arrive."""

from contextlib import contextmanager

from tests.support.pages import PATIENCE, settle


class Line:
    """Between a page and the server. It can keep back what the server sends."""

    def __init__(self, page):
        self.page, self.kept = page, None
        page.route_web_socket("**/_stcore/stream", self.connect)

    def connect(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(self.receive)

    def receive(self, message):
        if self.kept is None:
            self.socket.send(message)
        else:
            self.kept.append(message)

    @contextmanager
    def slow(self):
        self.kept, self.answered = [], 0
        yield
        kept, self.kept = self.kept, None
        for message in kept:
            self.socket.send(message)
        self.page.wait_for_timeout(500)
        settle(self.page)

    def wait_for_answer(self):
        """Until the server has sent something since its last answer, and then gone quiet."""
        for _ in range(PATIENCE * 2):
            count = len(self.kept)
            self.page.wait_for_timeout(500)
            if self.answered < count == len(self.kept):
                self.answered = count
                return
        raise AssertionError("The server did not answer.")
