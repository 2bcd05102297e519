"""The stage that lays water, lava, chasm and grass on the floor."""

from dunlab.model.settings import Aspect
from dunlab.model.stage import Stage
from dunlab.stages.surfaces.flooding import lay_surfaces
from dunlab.stages.surfaces.settings import SurfaceSettings
from dunlab.stages.surfaces.story import story

SURFACES = Stage(Aspect.LAYOUT, lay_surfaces, SurfaceSettings, story)
