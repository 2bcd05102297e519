"""The usual ways to make the same maps. The work of each is checked before its time counts."""

import json
import random
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
from scipy import ndimage

import dunlab
from benchmarks.timing import seconds_per_seed
from dunlab.core.arrays import Mask

# The settings that the peers' work stands for, without the size.
CAVE: dict[str, Any] = {"density": 0.45, "loops": 4, "kill": 3, "birth": 5, "update": "together"}
ARENA: dict[str, Any] = {"density": 0.5}

# The option for the share to dig, that share, and how many large maps to time. Digger is quadratic.
_ROT_DUNGEONS = {"Digger": ("dugPercentage", 0.35, 2), "Uniform": ("roomDugPercentage", 0.25, 40)}
# With these, both make about as many rooms as dunlab is asked for.
_ROT_ROOM_SIZES = {"roomWidth": [4, 10], "roomHeight": [4, 8]}
_HERE = Path(__file__).parent


def rot_cave_seconds(side: int) -> float:
    """Seconds that rot.js takes for a `CAVE` with `Map.Cellular` and `connect`."""
    return float(_rot_cave(side, None)["seconds"])


def rot_and_port_cave_seconds(side: int) -> tuple[float, float]:
    """The same, and the seconds of the JavaScript port for a furnished one in that process."""
    level = dunlab.generate("cave", width=side, height=side, furnish=True, **CAVE)
    [source] = dunlab.export(level, "javascript").values()
    answer = _rot_cave(side, source.decode())
    if answer["entities"] != len(level.entities):
        sys.exit("The port and dunlab made different levels.")
    return answer["seconds"], answer["portSeconds"]


def _rot_cave(side: int, port: str | None) -> Any:
    sample = dunlab.Recipe.of("cave", width=64, height=64, **CAVE)
    is_slow = side > 100  # `connect` is quadratic: seconds for each map.
    task = {
        "port": port,
        "side": side,
        "seeds": 3 if is_slow else 40,
        "rounds": 1 if is_slow else 5,
        "density": CAVE["density"],
        "loops": CAVE["loops"],
        "born": list(range(CAVE["birth"], 9)),
        "survive": list(range(CAVE["kill"] + 1, 9)),
        "noise": dunlab.generate(sample, loops=0).layout.astype(int).tolist(),
    }
    answer = ask_node("rot_cave.js", task)
    _check_same("rot.js", np.array(answer["layout"], bool), dunlab.generate(sample))
    if ndimage.label(answer["connected"])[1] != 1:
        sys.exit("rot.js left its cave in pieces.")
    return answer


def rot_rooms_seconds(side: int) -> tuple[str, float]:
    """Which of rot.js's Digger and Uniform is the faster, and its seconds for a bare map."""
    answers = {}
    for kind, (option, share, large_seeds) in _ROT_DUNGEONS.items():
        options = {option: share, "timeLimit": 60_000, **_ROT_ROOM_SIZES}
        seeds, rounds = (large_seeds, 1) if side > 100 else (200, 5)
        task = {"kind": kind, "options": options, "seeds": seeds, "rounds": rounds}
        answers[kind] = ask_node("rot_rooms.js", task | {"size": (side, side)})
        floor = np.reshape(answers[kind]["floor"], (side, side))[1:-1, 1:-1]
        if floor.mean() < share:
            sys.exit(f"rot.js's {kind} left its dungeon unfinished.")
    return min(((kind, each["seconds"]) for kind, each in answers.items()), key=itemgetter(1))


def rot_seconds(kind: str, width: int, height: int) -> float:
    """Seconds for a bare map from one of rot.js's quick generators, with its default options."""
    task = {"kind": kind, "options": {}, "size": (width, height), "seeds": 500, "rounds": 9}
    answer = ask_node("rot_rooms.js", task)
    if np.mean(answer["floor"]) < 0.1:
        sys.exit(f"rot.js's {kind} made next to no floor.")
    return float(answer["seconds"])


def scipy_arena_seconds(side: int) -> float:
    """Seconds for an `ARENA` with one `scipy.ndimage.label` for each obstacle."""
    level = dunlab.generate("arena", width=side, height=side, **ARENA)
    _check_same("The SciPy arena", scipy_arena(side, pcg32(0)), level)
    return seconds_per_seed(lambda seed: scipy_arena(side, _own_stream(seed)), 3, 3)


def python_walker_seconds(side: int) -> float:
    """Seconds for the walker's rules, at their defaults, in plain Python."""
    level = dunlab.generate("walker", width=side, height=side)
    _check_same("The plain walker", np.array(python_walker(side, pcg32(0))), level)
    return seconds_per_seed(lambda seed: python_walker(side, _own_stream(seed)), 40, 3)


def ask_node(script: str, task: dict[str, Any]) -> Any:
    if not (_HERE / "node_modules" / "wavefunctioncollapse").exists():
        _run("npm", "install", "--no-package-lock", "--no-audit", "--no-fund")
    return json.loads(_run("node", script, given=json.dumps(task)))


def _run(program: str, *arguments: str, given: str = "") -> str:
    path = shutil.which(program) or sys.exit(f"This peer needs {program}. Install Node.js.")
    return subprocess.check_output([path, *arguments], cwd=_HERE, input=given, text=True)


def _check_same(peer: str, floor: Mask, level: dunlab.Level) -> None:
    if not np.array_equal(floor, level.layout):
        sys.exit(f"{peer} and dunlab made different maps, so their times cannot be compared.")


def _own_stream(seed: int) -> Callable[[], int]:
    """Peers are timed on Python's generator, which is far quicker than `pcg32` written out."""
    return partial(random.Random(seed).getrandbits, 32)


def pcg32(seed: int) -> Callable[[], int]:
    """Godot's stream, which the rules name: call the result for each draw."""
    increment = 1442695040888963407 << 1 | 1
    state = ((increment + seed) * 6364136223846793005 + increment) & 0xFFFFFFFFFFFFFFFF

    def draw() -> int:
        nonlocal state
        mixed, turn = ((state >> 18 ^ state) >> 27) & 0xFFFFFFFF, state >> 59
        state = (state * 6364136223846793005 + increment) & 0xFFFFFFFFFFFFFFFF
        return (mixed >> turn | mixed << (32 - turn)) & 0xFFFFFFFF

    return draw


def scipy_arena(side: int, draw: Callable[[], int]) -> Mask:
    cells = [(y, x) for x in range(side) for y in range(side)]
    for last in range(len(cells) - 1, 0, -1):
        other = draw() % (last + 1)
        cells[last], cells[other] = cells[other], cells[last]
    floor = np.ones((side, side), np.bool_)
    for cell in cells[: int(side * side * ARENA["density"])]:
        if cell != (side // 2, side // 2):
            floor[cell] = False
            floor[cell] = ndimage.label(floor)[1] > 1
    return floor


def python_walker(side: int, draw: Callable[[], int]) -> list[list[bool]]:
    fill, most, half = 0.4, 10, 2**31
    directions = ((0, 1), (-1, 0), (0, -1), (1, 0))
    floor = [[False] * side for _ in range(side)]
    floor[side // 2][side // 2] = True
    walkers = [[side // 2, side // 2, draw() % 4]]
    area, dug, steps = side * side, 1, 0
    while dug / area < fill and dug < (side - 2) ** 2 and steps < 100 * area:
        for x, y, _ in walkers:
            if not floor[y][x]:
                floor[y][x] = True
                dug += 1
        for index in range(len(walkers)):
            if draw() < half and len(walkers) > 1:
                del walkers[index]
                break
        for walker in walkers:
            if draw() < half:
                walker[2] = draw() % 4
        for x, y, _ in walkers[:]:
            if draw() < half and len(walkers) < most:
                walkers.append([x, y, draw() % 4])
        for walker in walkers:
            dx, dy = directions[walker[2]]
            walker[0] = min(max(walker[0] + dx, 1), side - 2)
            walker[1] = min(max(walker[1] + dy, 1), side - 2)
        steps += len(walkers)
    return floor
