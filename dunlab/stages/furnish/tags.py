"""What furnishing by role knows about a cell, one bit each. Rules ask for some and avoid others.

# # # # # # # # #
# c b . M . b c #      c CORNER     b ALTERNATE  M MIDDLE of a wall, here the FAR_WALL
# . . . . . . . #      C CENTRE     e ENTRANCE   D DOORWAY
# M . . C . . M #
# . . . . . . . #
# c M . e . M c #
# # # # D # # # #
"""

from itertools import count

from dunlab.core import grid

# A cell's shape is its solid sides: none, one, two that meet, two that face each other, or three.
OPEN, WALL, CORNER = 1 << grid.OPEN, 1 << grid.WALL_SIDE, 1 << grid.CORNER
PASSAGE, ALCOVE = 1 << grid.CORRIDOR, 1 << grid.ALCOVE
SHAPES = OPEN | WALL | CORNER | PASSAGE | ALCOVE

# A tag must be one of the lowest 31 bits, as JavaScript's bit operators have no more.
_bits = (1 << place for place in count(grid.ALCOVE + 1))

# These say what area it is in.
IN_ROOM = next(_bits)
ASIDE = next(_bits)  # The main path does not enter it.
IN_DEAD_END = next(_bits)

# These say where it lies in a room. Those along a wall are the same from either end.
CENTRE = next(_bits)
MIDDLE = next(_bits)
ALTERNATE = next(_bits)  # every second cell
TORCH_SPOT = next(_bits)
FAR_WALL = next(_bits)  # what one sees on coming in

# These mark the ways in and out.
ENTRANCE = next(_bits)  # beside another area
DOORWAY = next(_bits)  # a passage that opens on a room
CUT = next(_bits)  # a passage that is the only way to what lies behind it
DOOR_SPOT = next(_bits)  # a doorway with no short way round, whose roll came up
SECRET_SPOT = next(_bits)  # the outermost doorway that leads only to one room

# These give its part in play.
SAFE = next(_bits)
ON_WAY = next(_bits)  # on a shortest walk between the start, the keys and the exit, or to a lock
LOCKED = next(_bits)
JUST_LOCKED = next(_bits)  # behind the newest lock, and no other
PRIZE = next(_bits)  # worth locking away: the exit, a key or the way to another lock
WITH_KEY = next(_bits)  # in the same area as a key

# Pieces leave these round themselves.
NEAR_DOOR = next(_bits)
BY_CHEST = next(_bits)
LIT = next(_bits)
BY_STORES = next(_bits)
IN_LAIR = next(_bits)
CROWDED = next(_bits)
NEAR_TRAP = next(_bits)

DOOR_REACH = 3  # steps within which a door leaves no room for another
