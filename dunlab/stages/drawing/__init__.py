"""The stage that fixes the drawing, the stairs and the vaults, which every later stage honours."""

from dunlab.model.settings import Aspect
from dunlab.model.stage import Stage
from dunlab.stages.drawing.laying import lay_drawing, lay_drawing_alone
from dunlab.stages.drawing.settings import DrawingSettings
from dunlab.stages.drawing.story import laying_story

DRAWING = Stage(Aspect.LAYOUT, lay_drawing, DrawingSettings, laying_story)
# This is for a generator that places the vaults itself.
DRAWING_ALONE = Stage(Aspect.LAYOUT, lay_drawing_alone, DrawingSettings, laying_story)
