"""The Play component on a blank page, so that it can be given any level."""

import base64
import json

import numpy as np
import pytest
from playwright.sync_api import expect

import dunlab
from dunlab import Entity, Kind, Tile
from dunlab.app.components.play.play import play_data
from dunlab.app.components.widgets import script
from dunlab.core.grid import cell_at, unframed
from dunlab.formats.web.sources import style_source
from dunlab.measure.sight import visible_from
from dunlab.model.level import altered, piece_planes
from dunlab.model.tiles import KIND
from dunlab.recipes.assemble import assemble
from dunlab.recipes.presets import PRESETS
from dunlab.render import scene
from dunlab.render.tileset import atlas, entity_sprite
from tests.support.formats import read
from tests.support.levels import drawn_level, mask
from tests.support.pages import LAPTOP, PHONE, pixels_of
from tests.support.play import news, place, press, solution_keys, steps, stop_the_clock

_MOUNT = """async ([source, style, data]) => {
  const parentElement = document.querySelector("div").attachShadow({ mode: "open" });
  parentElement.innerHTML = `<style>${style}</style>`;
  const { default: show } = await import(`data:text/javascript;base64,${source}`);
  window.rerun = (data) => show({
    parentElement,
    data: new TextEncoder().encode(data),
  });
  rerun(data);
}"""


@pytest.fixture
def play(browser):
    errors = []

    def mount(level, viewport=LAPTOP, **options):
        page = browser.new_context(viewport=viewport, reduced_motion="reduce", **options).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.set_content("<div></div>")
        source = base64.b64encode(script("play/play").encode()).decode()
        page.evaluate(
            _MOUNT,
            [source, style_source("app/components/play/play.css"), json.dumps(play_data(level))],
        )
        page.locator(".play:not([inert])").wait_for()
        stop_the_clock(page)
        return page

    yield mount
    for context in browser.contexts:
        context.close()
    assert errors == []


def locked_level(picture):
    """As `drawn_level`, with keys `a` and `b` for the doors `A` and `B`."""
    locked = [
        Entity(Kind.KEY if sign.islower() else Kind.DOOR, x, y, lock="ab".index(sign.lower()) + 1)
        for y, row in enumerate(picture.split())
        for x, sign in enumerate(row)
        if sign in "abAB"
    ]
    others = drawn_level(picture.translate(str.maketrans("abAB", "...."))).entities
    return assemble(np.where(mask(picture), Tile.FLOOR, Tile.WALL), [*others, *locked])


def drawn_tile(page, x, y):
    """The pixels of a tile on the screen, after the next frame."""
    page.clock.run_for(50)
    canvas = page.locator(".dunlab-play")
    picture, corner = (
        pixels_of(canvas),
        canvas.evaluate("it => it.getRootNode().play.camera.corner"),
    )
    left, top = (
        16 * at - int(np.floor(16 * edge + 0.5)) for at, edge in zip((x, y), corner, strict=True)
    )
    return picture[top : top + 16, left : left + 16, :3]


def map_tile(level, x, y):
    return scene.draw(level, 16, None)[16 * y : 16 * y + 16, 16 * x : 16 * x + 16, :3]


def click_tile(page, x, y):
    canvas = page.locator(".dunlab-play")
    corner, scale = canvas.evaluate(
        "canvas => (({ corner, scale }) => [corner, scale])(canvas.getRootNode().play.camera)"
    )
    box = canvas.bounding_box()
    page.mouse.click(
        box["x"] + (x + 0.5 - corner[0]) * 16 * scale, box["y"] + (y + 0.5 - corner[1]) * 16 * scale
    )
    page.clock.run_for(3000)


def test_a_door_opens_only_to_its_own_key(play):
    page = play(locked_level("""
        ########
        #b<.A.>#
        ##.#####
        ##a#####
    """))  # fmt: skip
    assert page.locator(".shortest").inner_text() == "shortest 8"
    press(page, "a d d d d")
    assert (place(page), steps(page), news(page)) == ((3, 1), 3, "Locked. It needs key 1.")
    press(page, "a s s")
    assert news(page) == "You take key 1."
    assert [key.get_attribute("aria-label") for key in page.locator(".keys canvas").all()] == [
        "Key 2",
        "Key 1",
    ]
    press(page, "w w d d")
    assert (place(page), news(page)) == ((4, 1), "Key 1 opens the door.")
    press(page, "d d a")
    assert page.locator(".verdict").inner_text() == "12 steps: 4 more than the solution."
    assert place(page) == (6, 1)

    page.get_by_role("button", name="Walk it again").click()
    press(page, "d d")
    assert (place(page), steps(page), page.locator(".keys li").count()) == ((3, 1), 1, 0)


def test_a_one_way_door_is_passed_only_along_its_arrow(play):
    page = play(read("########\n#.4<4.>#\n#.####.#\n#......#\n########"))
    assert page.locator(".shortest").inner_text() == "shortest 11"
    press(page, "d")
    assert (place(page), news(page)) == ((3, 1), "A one-way door. It opens only along its arrow.")
    press(page, "a d")
    assert place(page) == (2, 1)
    click_tile(page, 3, 1)
    assert place(page) == (2, 1)
    press(page, "a d")
    assert (place(page), steps(page)) == ((1, 1), 2)


def test_pieces_block_as_python_says_and_so_does_the_edge(play):
    kinds = [kind for kind in Kind if kind not in (Kind.START, Kind.EXIT, Kind.ONE_WAY_DOOR)]
    pieces = [Entity(kind, x, 1) for x, kind in enumerate(kinds)]
    tiles = np.full((2, len(kinds) + 1), Tile.FLOOR)
    page = play(
        assemble(tiles, [Entity(Kind.START, 0, 0), Entity(Kind.EXIT, len(kinds), 0), *pieces])
    )
    press(page, "a w")
    assert (place(page), steps(page)) == ((0, 0), 0)
    for piece in pieces:
        press(page, "s")
        assert place(page) == (piece.x, 0 if piece.blocks else 1), piece
        assert news(page).endswith("blocks the way.") or not piece.blocks
        press(page, "w d")


def test_a_secret_door_is_wall_to_the_pixel_until_it_is_walked_into(play):
    picture = """
        ##########
        #<...:..$#
        #....#####
        #.......>#
        ##########
    """
    level = drawn_level(picture)
    page, plain = play(level), play(drawn_level(picture.replace(":", "#")))
    for each in (page, plain):
        press(each, "d d d")
        each.clock.run_for(50)
    assert (
        pixels_of(page.locator(".dunlab-play")) == pixels_of(plain.locator(".dunlab-play"))
    ).all()
    assert "east wall" in page.locator(".bearings").text_content()
    assert (news(page), news(plain)) == ("A draught comes from the wall.", "")
    press(page, "d")
    assert (place(page), steps(page), news(page)) == ((5, 1), 4, "You find a secret door.")
    assert (drawn_tile(page, 7, 1) == map_tile(level, 7, 1)).all()
    press(page, "a s s d d d d")
    assert page.locator(".tally").inner_text().endswith("and found 1 secret door.")


def test_a_trap_springs_once_and_a_click_goes_round_it(play):
    page = play(drawn_level("<^.. ...>"))
    click_tile(page, 2, 0)
    assert (place(page), steps(page), news(page)) == ((2, 0), 4, "")
    press(page, "a")
    assert news(page) == "You spring a trap."
    press(page, "a d d d s")
    assert page.locator(".tally").inner_text() == "You saw 100% of the floor and sprang 1 trap."


def test_a_level_with_no_way_out_says_so(play):
    page = play(locked_level("<.A>a"))
    assert page.locator(".shortest").inner_text() == "no way to an exit"
    assert page.get_by_label("Solution").is_disabled()


@pytest.mark.parametrize("preset", ["Crypt", "Skirmish", "Archipelago"])
def test_the_field_of_view_is_pythons_all_along_the_solution(play, preset):
    # Python sees through secret doors, and from one tile.
    level = dunlab.generate(PRESETS[preset].recipe, secret_chance=0, body_size=1)
    page, draft, keys = play(level), level.draft, solution_keys(level)
    views = page.evaluate(
        """(keys) => keys.map((key) => {
          const view = [dunlabWalk.place(dunlabWalk.here), [...dunlabWalk.inSight]];
          for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { key }));
          return view;
        })""",
        keys,
    )
    ys, xs = np.indices(level.tiles.shape)
    for (x, y), in_sight in views:
        seen = visible_from(draft.floor, draft.stride, cell_at(x, y, draft.stride))
        is_near = np.maximum(abs(xs - x), abs(ys - y)) <= 40
        assert sorted(in_sight) == np.flatnonzero(unframed(seen, draft.stride) & is_near).tolist()
    assert page.locator(".verdict").inner_text() == f"{len(keys)} steps: no walk is shorter."


def test_fog_hides_dims_and_lifts_and_a_taken_key_is_gone(play):
    level = locked_level("""
        #########
        #.......#
        #<.a...A#
        #.....#.#
        #######.#
        #>......#
        #########
    """)
    page, bare = play(level), altered(level, pieces=piece_planes(level) * 0)
    assert (drawn_tile(page, 1, 5) == scene.backdrop(level, 16, None)).all()
    assert (drawn_tile(page, 3, 2) == map_tile(level, 3, 2)).all()
    press(page, "d d d")
    assert (drawn_tile(page, 3, 2) == map_tile(bare, 3, 2)).all()
    press(page, "d d d s s s a")
    assert 0 < drawn_tile(page, 3, 2).mean() < 0.7 * map_tile(bare, 3, 2).mean()
    page.get_by_label("Fog").uncheck()
    assert (drawn_tile(page, 3, 2) == map_tile(bare, 3, 2)).all()
    # The door's leaf is gone, and its frame stays.
    assert (drawn_tile(page, 7, 2)[4:, 5:11] == map_tile(bare, 7, 2)[4:, 5:11]).all()
    assert (drawn_tile(page, 7, 2)[:, :3] == map_tile(level, 7, 2)[:, :3]).all()


def test_a_held_key_repeats_and_two_keys_find_the_turning(play):
    page = play(drawn_level("""
        <...........
        #########.##
        >.........##
    """))  # fmt: skip
    page.keyboard.down("d")
    page.keyboard.down("d")  # the system's own repeat
    page.clock.run_for(150)
    assert place(page) == (1, 0)
    page.clock.run_for(250)
    assert place(page) == (4, 0)
    page.keyboard.down("s")
    page.clock.run_for(2000)
    assert place(page) == (9, 2)
    page.keyboard.up("d")
    page.keyboard.up("s")
    page.keyboard.down("a")
    page.evaluate("dispatchEvent(new Event('blur'))")  # The key comes up in another window.
    page.clock.run_for(2000)
    assert place(page) == (8, 2)


def test_a_click_walks_over_known_tiles_and_round_the_exit(play):
    page = play(locked_level("""
        <.>..A.
        .....#.
        ######.
        .......
    """))  # fmt: skip
    click_tile(page, 4, 0)
    assert (place(page), steps(page)) == ((4, 0), 6)
    click_tile(page, 5, 0)
    assert (place(page), news(page)) == ((4, 0), "Locked. It needs key 1.")
    click_tile(page, 0, 3)
    assert place(page) == (0, 1)
    click_tile(page, 2, 0)
    assert page.locator(".ending").is_visible()


@pytest.mark.parametrize("generator", ["cave", "arena"])
def test_the_camera_follows_on_a_large_map_and_shows_the_servers_pixels(play, generator):
    level = dunlab.generate(generator, seed=1, width=200, height=150, water=0.2, grass=0.2)
    page = play(level)
    press(page, " ".join(solution_keys(level)[:40]))
    page.get_by_label("Fog").uncheck()
    x, y = place(page)
    hero = atlas(level.theme)[entity_sprite(Entity(Kind.START, 0, 0))]
    drawn = drawn_tile(page, x, y)
    assert any((each == hero[..., :3])[hero[..., 3] > 0].all() for each in (drawn, drawn[:, ::-1]))
    # This row is longer than a patch of the ground, so it crosses a seam between two.
    picture, kinds = scene.draw(level, 16, None)[16 * y :][:16], piece_planes(level)[KIND]
    for near in range(max(x - 17, 0), min(x + 18, level.width)):
        if near != x and not kinds[y, near]:
            assert (drawn_tile(page, near, y) == picture[:, 16 * near :][:, :16, :3]).all(), near


def test_a_new_theme_keeps_the_walk_and_draws_its_keys_anew(play):
    level = locked_level("<a.A>")
    page, printed = play(level), assemble(level.tiles, level.entities, "print")
    press(page, "d d")
    page.evaluate("data => rerun(data)", json.dumps(play_data(printed)))
    expect(page.locator(".play").get_by_role("status")).to_be_empty()
    assert steps(page) == 2
    key = pixels_of(page.get_by_role("img", name="Key 1"))
    assert (key == atlas("print")[entity_sprite(level.entities[1])]).all()


def test_the_tap_that_ends_the_walk_does_not_press_the_ending(play):
    page = play(drawn_level("<>"), viewport=PHONE, has_touch=True)
    button = page.get_by_role("button", name="Step east").bounding_box()
    page.touchscreen.tap(button["x"] + 23, button["y"] + 23)
    assert page.locator(".ending").is_visible()
    assert page.evaluate("dunlabOutbox.count") == 0
    page.touchscreen.tap(button["x"] + 23, button["y"] + 23)
    assert page.evaluate("dunlabOutbox.waiting.map((event) => event.name)") == ["next level"]


def wide_level(picture, body):
    rows = picture.split()
    size = {"width": len(rows[0]), "height": len(rows)}
    return dunlab.generate("cave", drawing="\n".join(rows), body_size=body, furnish=False, **size)


def test_a_wide_hero_needs_room_and_opens_a_wide_door_as_one(play):
    picture = """
        ##########
        #<...A...#
        #....A..>#
        #a.#.A...#
        ##########
    """
    page = play(wide_level(picture, 2))
    expect(page.locator(".shortest")).to_have_text("shortest 8")
    press(page, "ArrowRight " * 3)
    assert (place(page), news(page)) == ((3, 1), "Locked. It needs key 1.")
    press(page, "ArrowDown")
    assert place(page) == (3, 1)
    click_tile(page, 1, 3)
    assert (place(page), news(page)) == ((1, 2), "You take key 1.")
    click_tile(page, 5, 1)
    assert news(page) == "Key 1 opens the door."
    assert page.evaluate("[15, 25, 35].every((cell) => dunlabWalk.used.has(cell))")
    click_tile(page, 8, 2)
    expect(page.locator(".ending")).to_be_visible()


def test_a_wide_hero_does_not_begin_in_a_pocket_that_it_cannot_leave(play):
    page = play(wide_level("####### #>...## #...<.# ####..# #######", 2))
    assert place(page) == (3, 1)
    expect(page.locator(".shortest")).to_have_text("shortest 2")
