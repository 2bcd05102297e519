"""Driving the Draw view's editor in a browser."""

from tests.support.pages import PATIENCE, settle


class Editor:
    def __init__(self, page):
        self.page, self.picture = page, page.locator(".canvas img.dunlab-map")
        self.picture.wait_for(timeout=PATIENCE * 1000)
        settle(page)

    @property
    def tile_size(self):
        columns = self.picture.get_attribute("alt").split()[-3]
        return self.picture.bounding_box()["width"] / int(columns)

    def spot(self, x, y):
        """The middle of a tile, on the screen."""
        box, size = self.picture.bounding_box(), self.tile_size
        return box["x"] + (x + 0.5) * size, box["y"] + (y + 0.5) * size

    def choose(self, *names):
        for name in names:
            self.page.locator(".bar").get_by_role("button", name=name, exact=True).click()
        return self

    def drag(self, first, *others):
        self.picture.scroll_into_view_if_needed()
        self.page.mouse.move(*self.spot(*first))
        self.page.mouse.down()
        for tile in others:
            self.page.mouse.move(*self.spot(*tile))
        self.page.mouse.up()

    def touch(self, *moments):
        """Each moment is where the fingers are. Then they lift."""
        screen, held = self.page.context.new_cdp_session(self.page), 0
        for spots in (*moments, []):
            kind = "touchStart" if len(spots) > held else "touchMove" if spots else "touchEnd"
            fingers = [{"id": finger, "x": x, "y": y} for finger, (x, y) in enumerate(spots)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
            held = len(spots)
