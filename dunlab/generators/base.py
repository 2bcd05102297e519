"""What every generator has."""

from abc import abstractmethod
from typing import ClassVar

from dunlab.model.draft import Carving
from dunlab.stages.endpoints import ExitSettings
from dunlab.stages.furnish import FurnitureSettings
from dunlab.stages.looks import ThemeSettings
from dunlab.stages.size import SizeSettings


class Settings(ThemeSettings, FurnitureSettings, ExitSettings, SizeSettings):
    """A generator is its settings and a `carve` method.

    Inheriting a further stage's settings, such as `ConnectSettings`, turns that stage on.
    """

    label: ClassVar[str]
    summary: ClassVar[str]
    more_floor: ClassVar[str]  # What to change when a map has too little floor to play.

    @abstractmethod
    def carve(self, width: int, height: int, seed: int) -> Carving: ...
