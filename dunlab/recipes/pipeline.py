"""A recipe in, a level out."""

from dunlab.core.seeds import seed_number
from dunlab.model.draft import Draft, Stairs
from dunlab.model.level import Level
from dunlab.model.settings import Aspect, Settings
from dunlab.recipes.recipe import Recipe, as_recipe

NO_STAIRS = Stairs()


def measure_out(draft: Draft, settings: Settings) -> None:
    """Run the stages that decide the map's size."""
    for stage in draft.generator.stages_for[Aspect.SIZE]:
        stage.run(draft, settings)


def lay_out(draft: Draft, settings: Settings) -> None:
    """Run the stages from the drawing to the exit."""
    for stage in draft.generator.stages_for[Aspect.LAYOUT]:
        stage.run(draft, settings)


def furnish(draft: Draft, settings: Settings) -> None:
    for stage in draft.generator.stages_for[Aspect.FURNITURE]:
        stage.run(draft, settings)


def finish(draft: Draft, recipe: Recipe, done: Aspect | None, through: Aspect) -> Level:
    """Run the stages of each aspect after the one that is `done`, up to and including `through`."""
    for stage in recipe.record.stages:
        if (done or 0) < stage.aspect <= through:
            stage.run(draft, recipe.settings)
    return Level(recipe, tuple(draft.warnings.values()), draft)


def build(recipe: Recipe, through: Aspect = Aspect.LOOKS) -> Level:
    """Run the generator's stages. A level that stops at an earlier aspect has nothing later."""
    draft = Draft(recipe.record, seed_number(recipe.seed), NO_STAIRS)
    return finish(draft, recipe, None, through)


def generate(generator: str | Recipe, **settings: object) -> Level:
    """Build a level from a generator's name or a recipe. `seed` is a number or a word."""
    return build(as_recipe(generator, settings))
