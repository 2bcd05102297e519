"""Pieces of a designer's own, for tests."""

from hypothesis import strategies as st

from dunlab.model.own_pieces import FIELDS, PLACES

GOBLIN = {"name": "goblin", "where": "room", "least": 3, "most": 6}
PILLAR = {"name": "stone pillar", "where": "wall", "least": 4, "blocks": True, "sprite": "torch"}
BESTIARY = [
    {"name": "rat", "weight": 6, "cost": 1},
    {"name": "wolf", "weight": 3, "cost": 3, "group": "2..3", "spacing": 5},
    {"name": "ogre", "weight": 1, "cost": 8, "min_depth": 4, "note": "Asleep until a door opens."},
]
ODD_NAMES = ('<b>"x"</b> & co', "=1+1", "a/b:c.d@e%", "back\\slash", "$x^2$", "竜", "🐉", "*bold*")

_ROW = st.fixed_dictionaries(
    {"where": st.sampled_from(PLACES), "least": st.sampled_from([0, 1, 3, 500])},
    optional={
        "spacing": st.integers(0, 6),
        "min_depth": st.sampled_from([0, 1, 3, -1]),
        "blocks": st.just(True),
        "sprite": st.sampled_from(list(FIELDS["sprite"].choices)),
        "colour": st.sampled_from(["000000", "#FFaa00"]),
    },
)
TABLES = st.lists(_ROW, min_size=1, max_size=4).map(
    lambda rows: [
        {"name": f"thing {number}", "most": row["least"] + 2 * number, **row}
        for number, row in enumerate(rows)
    ]
)


def spots_of(level, name):
    return [(entity.x, entity.y) for entity in level.entities if entity.kind == name]
