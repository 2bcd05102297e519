"""The stage that lays water, lava, chasm and grass on the floor."""

from dunlab.model.draft import Draft
from dunlab.model.settings import Aspect
from dunlab.model.stage import Stage
from dunlab.stages.surfaces.settings import SurfaceSettings


def _lay_surfaces(draft: Draft, settings: SurfaceSettings) -> None:
    draft.surface = draft.drawn.surface


SURFACES = Stage(Aspect.LAYOUT, _lay_surfaces, SurfaceSettings)
