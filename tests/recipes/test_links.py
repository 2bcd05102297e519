"""Links: written short, and read back after whatever chat programs and people do to them."""

import html
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dunlab import DunlabError, Recipe, from_link, generate
from dunlab.app.state.saved import opening_recipe
from dunlab.app.state.values import declared
from dunlab.generators import GENERATORS
from dunlab.generators.cave.carving import Cave
from dunlab.model.settings import Section, share
from dunlab.recipes.links import (
    LONGEST_LINK,
    VIEW_NAMES,
    Notices,
    b_fields,
    read_b,
    read_link,
    read_recipe,
    split_link,
    write_link,
)
from dunlab.recipes.packing import packed
from dunlab.recipes.recipe import LINK_VERSION
from tests import catalogue
from tests.support.levels import recipes, text_rows
from tests.support.server import ROOT

CAVE = Recipe.of("cave", seed=7, density=0.52, loops=3, theme="island")
ARENA = Recipe.of("arena", seed="goblin", back_colour="#00FF77")


@given(recipes(largest_side=2048))
def test_a_link_names_what_is_not_the_default_and_reads_back(recipe):
    link = write_link(recipe)
    moved = [name for name, value in recipe.values.items() if value != recipe.params[name].default]
    assert list(dict(parse_qsl(link))) == ["v", "generator", "seed", *moved, "end"]
    assert read_link(link)[:2] == (recipe, [])
    assert html.unescape(link) == link  # No name starts like an entity, such as `&times`.


@pytest.mark.parametrize("generator", GENERATORS)
def test_the_address_of_a_first_screen_is_short(generator):
    # These two open on presets that are far from their defaults, and the arena's has vaults.
    longest = {"walker": 275, "arena": 425}.get(generator, 250)
    assert len(f"https://dunlab.streamlit.app/?{opening_recipe(generator).link}") < longest


@given(recipes(), recipes())
def test_settings_b_read_back(a, b):
    notices = Notices()
    fields = split_link(write_link(a, b_fields(a, b)), notices)
    assert read_b(read_recipe(fields, notices), fields, notices).settings == b.settings
    assert notices == Notices()


def test_settings_b_name_only_how_they_differ_from_a():
    assert b_fields(CAVE, CAVE.replace(loops=1)) == {"b.generator": "cave", "b.loops": "1"}


def test_text_keeps_its_lines_and_its_punctuation():
    text = '??#..?\n?<$&+%=\n"(?).'
    link = write_link(CAVE, {"rules": text})
    assert split_link(f"(see https://example.org/?{link}).", Notices())["rules"] == text


def test_a_short_link_takes_the_defaults():
    level = from_link("?generator=arena&seed=12417&width=5&height=3&density=0.3")
    assert level == generate("arena", seed=12417, width=5, height=3, density=0.3)
    assert from_link(level.link) == level
    assert read_link("seed=3")[:2] == (Recipe.of("cave", seed=3), [])


def test_a_parameter_added_later_leaves_an_old_link_alone(registries):
    class Later(Cave):
        erosion: float = share(0.0, "Erosion", "", Section.MAIN)
        tint: float = share(0.0, "Tint", "", Section.LOOK)

    old = generate(CAVE)
    link = old.link
    GENERATORS.add("cave", replace(CAVE.record, settings=Later))
    new = from_link(link)
    assert new.recipe.values == CAVE.values | {"erosion": 0, "tint": 0}
    assert (text_rows(new), new.entities, new.warnings) == (text_rows(old), old.entities, ())


def test_the_manual_lists_all_that_the_app_adds_to_a_link():
    names = [*declared("page"), *declared("survey.tab")]
    manual = (ROOT / "docs" / "links.md").read_text(encoding="utf-8")
    assert [name for name in names if f"`{name}`" not in manual] == []
    assert {name for name in names if "." not in name} == VIEW_NAMES


MANGLERS = {
    "in a URL": lambda link: f"https://example.org/compare?{link}",
    "with a fragment": lambda link: f"https://example.org/?{link}#stats",
    "escaped": lambda link: link.replace("&", "&amp;"),
    "escaped twice": lambda link: link.replace("&", "&amp;amp;"),
    "escaped by number": lambda link: link.replace("&", "&#38;"),
    "escaped in hex": lambda link: link.replace("&", "&#x26;"),
    "ending a sentence": lambda link: f"See https://example.org/?{link}.",
    "amid a sentence": lambda link: f"Is https://example.org/?{link} any good?",
    "ending a question": lambda link: f"{link}?",
    "in brackets": lambda link: f"({link}),",
    "in angle brackets": lambda link: f"<https://example.org/?{link}>",
    "in Markdown": lambda link: f"[this](https://example.org/?{link})!",
    "with Markdown escapes": lambda link: link.replace("_", r"\_"),
    "in backticks": lambda link: f"`{link}`",
    "in bold": lambda link: f"**{link}**",
    "in curly quotes": lambda link: f"“{link}”",
    "spaced": lambda link: f"  {link.replace('&', ' & ').replace('=', ' = ')} \r\n",
    "with encoded spaces": lambda link: link.replace("&", "%20&") + "%20",
    "wrapped": lambda link: link.replace("&width", "&wi\r\ndth").replace("&height", "\n&height"),
    "with zero-width spaces": lambda link: link.replace("_", "_\u200b"),
    "in capitals": lambda link: link.upper().replace("GOBLIN", "goblin"),
    "with hyphens": lambda link: link.replace("_", "-"),
    "with decimal commas": lambda link: link.replace(".", ","),
    "with stray ampersands": lambda link: f"&{link.replace('&', '&&')}&",
    "pasted twice": lambda link: f"{link}&{link}",
    "reordered": lambda link: "&".join(reversed(link.split("&"))),
    "with a view": lambda link: f"page=compare&seeds=1..4&b.loops=2&{link}",
}


@pytest.mark.parametrize("recipe", [CAVE, ARENA], ids=["cave", "arena"])
@pytest.mark.parametrize("mangled", MANGLERS)
def test_a_mangled_link_reads_as_meant(recipe, mangled):
    assert read_link(MANGLERS[mangled](write_link(recipe)))[:2] == (recipe, [])


@pytest.mark.parametrize(
    ("typed", "name", "value"),
    [
        *(
            (f"density={text}", "density", 0.57)
            for text in ("0,57", "0%2C57", ".57", "57%", "57%25", "57+%", "57,0%", "5.7e-1")
        ),
        ("density=100%", "density", 1),
        ("density=.5%", "density", 0.005),
        ("furnish=No", "furnish", False),
        ("furnish=0", "furnish", False),
        ("width=+32", "width", 32),
        ("generator=arena&front_colour=#FF0000&seed=1", "front_colour", "ff0000"),
        ("generator=arena&obstacle_max_height=2,5", "obstacle_max_height", 2.5),
    ],
)
def test_values_as_people_type_them(typed, name, value):
    recipe, remarks = read_link(typed)[:2]
    assert (recipe.values[name], remarks) == (value, [])


@pytest.mark.parametrize(
    ("link", "seed", "remark"),
    [
        ("seed=1&seed=2", 2, "'seed' more than once. The last, '2', counts"),
        ("seed=goblin.", "goblin", "ends in 'goblin.', read as 'goblin'"),
        ("seed=r2d2!", "r2d2", "ends in 'r2d2!'"),
        ("seed=4&lops=2", 4, "no setting called 'lops'. Did you mean loops?"),
        ("seed=4&fill=0.3", 4, "no setting called 'fill'"),
        ("seed=4&utm_source=chat", 4, "no setting called 'utm_source'"),
    ],
)
def test_a_doubtful_link_opens_with_a_remark(link, seed, remark):
    level = from_link(link)
    assert level.recipe.seed == seed
    [warning] = level.warnings
    assert remark in warning


def test_a_full_stop_after_a_number_seed_needs_no_remark():
    assert read_link("seed=-7.")[:2] == (Recipe.of("cave", seed=-7), [])


def what_is_said(link):
    try:
        return " ".join(read_link(link)[1])
    except DunlabError as error:
        return str(error)


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_link_that_is_cut_short_anywhere_says_so(generator):
    link = write_link(
        opening_recipe(generator), {"page": "survey", "rules": "loops > 1\ndoors < 9"}
    )
    for length in range(len("v="), len(link)):
        assert "cut short" in what_is_said(link[:length]), link[:length]


@pytest.mark.parametrize("stump", ["", "&", "&dens", "&density=", "&end="])
def test_what_came_before_the_cut_loads_with_one_notice(stump):
    recipe, [remark] = read_link(f"v=2&generator=cave&seed=7&loops=3{stump}")[:2]
    assert recipe == Recipe.of("cave", seed=7, loops=3) and "cut short" in remark


@pytest.mark.parametrize("generator", ["cave", "walker", "arena"])
def test_a_format_1_link_that_is_cut_short_says_so(generator):
    link = catalogue.entries()[f"generator={generator}"]["opens_as"]
    shortest = link.index("=", link.index("&seed=0&") + len("&seed=0&"))
    for length in range(shortest, link.rindex("&")):
        assert "cut short" in what_is_said(link[:length]), link[:length]


def test_no_whole_link_of_any_format_draws_a_remark():
    links = [entry.get("opens_as", link) for link, entry in catalogue.entries().items()]
    assert {link[:3] for link in links} == {"v=1", "v=2"}
    assert [link for link in links if what_is_said(link)] == []


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("density=45", "density must be a number from 0 to 1, not '45'"),
        ("density=150%", "not '150%'"),
        ("density=%", "not '%'"),
        ("density=nan", "not 'nan'"),
        ("loops=", "loops must be a whole number from 0 to 20, not ''"),
        ("loops=2.5", "not '2.5'"),
        ("width=1,000", "not '1,000'"),
        ("width=2049", "from 3 to 2048"),
        ("update=later", "update must be sweep or together"),
        ("generator=town", "generator must be .*arena, .* or \\w+, not 'town'"),
        ("seed=", "the seed is empty"),
        (f"seed={2**63}", "number seed runs from"),
        ("v=one", "v must be a format version"),
        (f"v={LINK_VERSION + 1}&generator=maze", "from a newer dunlab.*Update dunlab"),
        ("", "not a dunlab link"),
        ("https://example.org/", "not a dunlab link"),
        ("https://example.org/?q=caves", "not a dunlab link"),
        pytest.param("seed=1&" + "x" * LONGEST_LINK, "at most 64,000 characters", id="long"),
        (None, "A link is text"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(link, message):
    with pytest.raises(DunlabError, match=message):
        from_link(link)


def test_the_good_values_of_a_faulty_link_still_load():
    notices = Notices()
    recipe = read_recipe({"seed": "5", "loops": "99", "width": "40", "kill": "x"}, notices)
    assert recipe == Recipe.of("cave", seed=5, width=40)
    assert [fault.split()[3] for fault in notices.faults] == ["loops", "kill"]


NAMES = sorted({"v", "generator", "seed", "seeds", "self", "cls", *CAVE.params, *ARENA.params})
SCRAPS = st.text(st.characters(exclude_categories=()), max_size=6) | st.sampled_from(
    [*"&=?#%+.,-0", *GENERATORS, "&amp;", "%00", "%ff", "%ED%A0%80", "1e999", "9" * 5000, "٣"]
)
VALUES = st.lists(SCRAPS, max_size=3).map("".join)
PAIRS = st.tuples(st.sampled_from(NAMES) | SCRAPS, VALUES).map("=".join)


@settings(max_examples=500)
@given(st.lists(PAIRS, max_size=4).map("&".join) | VALUES)
def test_any_text_gives_a_recipe_that_can_be_written_or_a_dunlab_error(text):
    with suppress(DunlabError):
        recipe = read_link(text).recipe
        assert read_link(write_link(recipe))[:2] == (recipe, [])


def test_the_link_of_a_large_drawing_with_many_vaults_opens():
    def noise(side, glyphs):
        return "\n".join(map("".join, chooser.choice(list(glyphs), (side, side))))

    chooser, glyphs = np.random.default_rng(1), "#.m^$gH&uw%x"
    vaults = "\n\n".join(f"[V{n}]\n{noise(62, glyphs + '.' * 8)}" for n in range(10))
    names = noise(40, [chr(0x4E00 + n) for n in range(20_000)]).split()
    pieces = [{"name": each} for name in names[:32] for each in (name, name[::-1])]
    recipe = Recipe.of("cave", drawing=noise(512, glyphs + "?" * 182), vaults=vaults, pieces=pieces)
    assert len(recipe.link) > LONGEST_LINK
    assert read_link(recipe.link).recipe == recipe


def test_a_text_that_unpacks_too_large_is_not_called_damaged():
    with pytest.raises(DunlabError, match="drawing unpacks to over 600,000 bytes"):
        read_link(f"generator=cave&drawing={packed('.' * 700_000)}")
