import subprocess

import pytest

import dunlab
from dunlab.core.seeds import seed_number
from dunlab.render.lettering import families_for, printable_seed

UNDRAWN = "a\U000e0fff"  # No font has a code point that Unicode has not given out.


def test_a_letter_that_the_usual_font_lacks_is_found_in_another():
    assert families_for("Höhle") == ["DejaVu Sans"]
    assert len(families_for("a\u24d0")) == 2  # A circled a is in a font that matplotlib brings.


def test_a_seed_that_cannot_be_drawn_is_given_as_a_number_for_the_same_level():
    by_word, by_number = (
        dunlab.generate("cave", seed=s) for s in (UNDRAWN, printable_seed(UNDRAWN))
    )
    assert isinstance(by_number.recipe.seed, int)
    assert (by_word.tiles == by_number.tiles).all() and by_word.entities == by_number.entities


@pytest.mark.filterwarnings("error")  # matplotlib warns of a missing glyph.
@pytest.mark.parametrize("seed", ["洞窟", "🐉", "\u24d0"])
def test_a_page_shows_the_seed_or_its_number(need, seed):
    level = dunlab.generate("cave", seed=seed)
    dunlab.export(level, "contact-sheet")
    [pdf] = dunlab.export(level, "pdf").values()
    text = subprocess.check_output([need("pdftotext"), "-", "-"], input=pdf).decode()
    title = text.splitlines()[0].replace(" ", "")
    assert f"seed{seed}," in title or f"seed{seed_number(seed)}," in title
