"""Kept looks and variations, without a browser."""

import json
from urllib.parse import urlencode

import pytest

import dunlab
from dunlab.app.components.frame.welcome import private_reach
from dunlab.recipes.kept import MOST_LOOKS, Look, looks_field, read_looks
from tests.support.pages import pick_in, run_app

CAVERNS, DUNGEON = dunlab.preset("Caverns"), dunlab.preset("Dungeon")


def data_of(app, key):
    assert not app.exception
    [found] = [each for each in app.get("bidi_component") if each.key == key]
    return json.loads(found.proto.json)


def kept(app):
    """The name and the recipe of each look that the browser is told to store."""
    looks = read_looks(data_of(app, "kept-looks")["looks"])
    return [(look.name, dunlab.from_link(look.link).recipe) for look in looks]


def press(app, key):
    return app.button(key=key).click().run()


def sent(*looks):
    fields = {"page": "compare", "compare.mode": "kept", "compare.looks": looks_field(looks)}
    return run_app(urlencode(fields))


def test_each_look_keeps_its_own_generator_and_stands_in_compare():
    app, names = press(run_app(), "star"), ["Caverns", "Temple", "Grottoes"]
    press(pick_in(app, "rooms", "Temple"), "star")
    press(pick_in(app, "example", "Grottoes"), "star")
    assert kept(app) == [(name, dunlab.preset(name)) for name in names]
    table = press(app, "see-kept").dataframe[0].value
    assert list(table["name"]) == names
    floors = [dunlab.generate(dunlab.preset(name)).stats["floor_tiles"] for name in names]
    assert list(table["floor_tiles"]) == floors


def test_the_star_keeps_floors_and_a_seed_that_was_just_typed():
    app = run_app("generator=cave&floors=3&to=width=30&on_floor=2")
    app.text_input(key="seed").set_value("goblin")
    [look] = read_looks(data_of(press(app, "star"), "kept-looks")["looks"])
    floors = dunlab.floors("cave", 3, seed="goblin", to={"width": 30})
    assert look.levels() == floors and dunlab.from_link(look.link) == floors[1]


def test_undo_never_takes_a_look_away_but_brings_a_removed_one_back():
    app = press(press(run_app(), "icon-chevron_right"), "star")
    both = [("Caverns", CAVERNS.replace(seed=2)), ("Caverns 2", CAVERNS)]
    assert kept(press(press(app, "icon-undo"), "star")) == both
    assert kept(press(app, "star")) == both[:1]
    assert kept(press(app, "icon-undo")) == both
    assert kept(press(app, "icon-redo")) == both[:1]
    assert kept(press(press(app, "star"), "icon-undo")) == both


def test_tuned_work_is_kept_with_its_seed_once_and_untouched_presets_never():
    app = pick_in(pick_in(run_app(), "rooms", "Dungeon"), "cave", "Caverns")
    assert kept(app) == []
    app.slider(key="cave-loops").set_value(7).run().text_input(key="seed").set_value("9").run()
    tuned = [("Caverns, tuned", CAVERNS.replace(seed=9, loops=7))]
    assert kept(pick_in(app, "rooms", "Crypt")) == tuned
    press(pick_in(app, "kept", "0"), "icon-chevron_right")
    assert kept(pick_in(app, "cave", "Underworld")) == tuned


def test_tuned_settings_b_are_kept_too():
    app = run_app("page=compare&compare.mode=settings")
    app.slider(key="b-cave-loops").set_value(7).run()
    pick_in(app, "rooms", "Dungeon", "b-picker")
    assert kept(app) == [("Caverns, tuned", CAVERNS.replace(loops=7))]


def test_what_a_link_brought_is_kept_only_once_it_is_tuned():
    link = CAVERNS.replace(kill=2).link
    assert kept(pick_in(run_app(link), "rooms", "Dungeon")) == []
    app = run_app(link).slider(key="cave-loops").set_value(7).run()
    assert len(kept(pick_in(app, "rooms", "Dungeon"))) == 1


def test_a_links_looks_are_shown_and_added_only_on_request():
    app = sent(Look.of(DUNGEON).named("*Boss* <b>"), Look.of(CAVERNS).named("Mine"))
    assert [card["title"] for card in data_of(app, "gallery")["cards"]] == ["*Boss* <b>", "Mine"]
    assert kept(app) == []
    assert kept(press(app, "keep-all")) == [("*Boss* <b>", DUNGEON), ("Mine", CAVERNS)]
    assert "keep-all" not in [button.key for button in app.button]


def test_a_look_of_an_absent_plugin_is_named_and_the_rest_show():
    app = sent(Look("v=2&generator=burrow&end=1", "Burrow"), Look.of(CAVERNS).named("Mine"))
    assert "Burrow” cannot be shown" in app.warning[0].value
    assert len(data_of(app, "gallery")["cards"]) == 1


def test_a_look_past_the_limit_is_refused_with_the_reason():
    app = press(sent(*(Look(f"seed={seed}", "Cave") for seed in range(MOST_LOOKS))), "keep-all")
    assert len({name for name, _ in kept(app)}) == MOST_LOOKS
    press(app.segmented_control(key="page").set_value("playground").run(), "star")
    assert "which is the most" in app.toast[-1].value and len(kept(app)) == MOST_LOOKS


def test_six_looks_fit_a_short_link_even_with_vaults():
    names = ["Caverns", "Stronghold", "Archipelago", "Lost shrines", "Skirmish", "Grottoes"]
    looks = [Look.of(dunlab.preset(name).replace(seed=123456)).named(name) for name in names]
    link = urlencode(sent(*looks).query_params, doseq=True)
    assert "compare.looks" in link and len(f"https://dunlab.streamlit.app/?{link}") <= 2000


@pytest.mark.parametrize(
    ("sort", "seeds"),
    [("seed", ["3", "7", "10", "20", "elf"]), ("-seed", ["elf", "20", "10", "7", "3"])],
)
def test_the_table_and_the_cards_sort_together(sort, seeds):
    app = run_app(f"page=compare&seeds=10,elf,3,20,7&compare.sort={sort}")
    assert list(app.dataframe[0].value["seed"]) == seeds
    titles = [card["title"] for card in data_of(app, "gallery")["cards"]]
    assert titles == [f"Seed {seed}" for seed in seeds]


def test_variations_say_what_they_changed_and_meet_the_rules():
    rule = "room_count >= 15"
    cards = data_of(
        run_app(f"playground.view=variations&rules={rule}&{DUNGEON.link}"), "variations"
    )
    for card, recipe in zip(
        cards["cards"][1:], dunlab.variations(DUNGEON, rules=rule), strict=True
    ):
        assert f"Rooms 13\xa0→\xa0{recipe.values['rooms']}" in card["maps"][0]["caption"]


def test_variations_say_so_when_nothing_meets_the_rules():
    app = run_app("playground.view=variations&rules=route_length > 9000")
    assert "No nearby settings were found that meet your rules" in app.info[0].value


@pytest.mark.parametrize(
    ("hosts", "reach"),
    [
        ("localhost:8501 127.0.0.1 [::1]:80 0.0.0.0 maps.localhost", "on this computer"),
        ("192.168.1.20:8501 10.0.0.4 studio-pc laptop.local", "on your own network"),
        ("dunlab.streamlit.app example.org:8501", ""),
    ],
)
def test_who_can_open_a_link_is_told_from_its_host(hosts, reach):
    assert {private_reach(f"http://{host}/") for host in hosts.split()} == {reach}


def test_export_offers_no_code_for_looks_that_differ_and_says_why():
    app = sent(Look.of(DUNGEON).named("One"), Look.of(CAVERNS).named("Two"))
    app.session_state["fold-export-all"] = True
    captions = [each.value for each in app.run().caption]
    assert any("with all 2 maps" in each for each in captions)
    assert any("hold one map's settings" in each for each in captions)


def test_an_import_keeps_the_tuning_that_it_replaces():
    app = run_app().slider(key="cave-loops").set_value(7).run()
    app.segmented_control(key="page").set_value("import").run()
    [(name, data)] = dunlab.export(dunlab.generate(DUNGEON), "recipe").items()
    app.file_uploader[0].set_value((name, data, "text/plain")).run()
    next(each for each in app.button if each.label == "Open in the playground").click().run()
    assert kept(app) == [("Caverns, tuned", CAVERNS.replace(loops=7))]
