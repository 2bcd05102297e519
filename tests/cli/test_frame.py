"""How every command finds its recipe, and how it reports bad input."""

import pytest

from dunlab.cli import main
from dunlab.formats.native.recipe_file import write_recipe_file
from dunlab.recipes.recipe import Recipe


@pytest.fixture
def run(capfd):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capfd.readouterr()

    return run


def test_a_generator_a_link_and_a_recipe_file_take_the_same_flags(run, tmp_path):
    flags = ("--seed", "-7", "--density", "35%", "--top-up", "--no-keep-connected")
    file = tmp_path / "mine.toml"
    file.write_bytes(write_recipe_file(Recipe.of("arena", width=17)))
    by_name = run("generate", "arena", "--width", 17, *flags)
    assert by_name[0] == 0 and by_name[1] != run("generate", "arena", "--width", 17)[1]
    assert run("generate", file, *flags) == by_name
    assert run("generate", "https://example.org/?generator=arena&width=17", *flags) == by_name
    assert run("generate", "ARENA", "--width=17", *flags) == by_name


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("generate", "cavee"), "Did you mean cave?"),
        (("generate", "cave", "--loops", "99"), "loops must be a whole number from 0 to 20"),
        (("generate", "cave", "--fill", "0.5"), "--fill"),
        (("generate", "generator=cave", "--lops", "2"), "--lops"),
        (("generate", "."), "directory"),
        (("generate",), "SOURCE"),
        (("generat",), "generat"),
        (("app", "--port", "0"), "port"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, arguments, cause):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_help_lists_a_generators_settings(run):
    status, out, _ = run("generate", "walker", "--help")
    assert status == 0 and "--turn-chance" in out and "--loops" not in out
