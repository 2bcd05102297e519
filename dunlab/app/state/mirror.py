"""Tells a visitor's change from the report of a browser that is only behind.

With each action the browser reports every widget and its address, as they stand there. One whose
new value is still on its way reports the old one. So each run ends by sending a numbered receipt,
which the browser reports too: it says which of the values sent have arrived.

    server   seed=2, receipt 8 ------------------------->
    browser  <-- seed=1, receipt 7: behind                <-- seed=1, receipt 8: typed
"""

from dataclasses import dataclass, field


@dataclass
class Mirror:
    """What the browser holds of one value."""

    held: object = None
    on_its_way: list[tuple[int, object]] = field(default_factory=list)  # with the receipt after it

    def is_news(self, report: object, receipt: int) -> bool:
        """Take in a report, and say whether it is the visitor's own doing."""
        arrived = [value for number, value in self.on_its_way if number <= receipt]
        self.on_its_way = self.on_its_way[len(arrived) :]
        expected = [[self.held, *arrived][-1], *(value for _, value in self.on_its_way)]
        self.held = report
        return report not in expected

    def shows(self, value: object) -> bool:
        """Whether that is certain. What a run sends is dropped if the run is cut short."""
        return self.held == value and not self.on_its_way

    def note_sent(self, value: object, receipt: int) -> None:
        self.on_its_way.append((receipt, value))
