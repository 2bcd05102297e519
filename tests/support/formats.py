"""Levels and small helpers for the tests of exports and imports."""

import io
import os
import subprocess
from functools import cache

import numpy as np
from PIL import Image

import dunlab
from dunlab.formats.importing.answer import Answer
from dunlab.formats.importing.loading import load_bytes, read_map
from dunlab.formats.importing.reading import Limits

HOSTILE_SEEDS = ["<b>*x*", "=1+1", '../a"b', "a&amp;b]]>", "C:\\nul", "$x$ 龍", ".."]


@cache
def dungeon():
    """It has every kind of entity, and a lock."""
    lavish = {"furnishing": "areas", "decor": 1, "danger": 1, "secret_chance": 1}
    lavish["vaults"] = ".6."
    for seed in range(2000):
        level = dunlab.generate("cave", seed=seed, width=40, height=26, locks=2, **lavish)
        if {entity.kind for entity in level.entities} == set(dunlab.Kind):
            return level
    raise AssertionError("no seed has every kind")


@cache
def arena():
    return dunlab.generate("arena", seed="goblin", width=13, height=9, top_up=True, theme="island")


LAKES = """
################
#<..----..///..#
#..--==--.///$.#
#.--====-......#
#.||||||..}}}..#
#--=====-.}}}..#
#======--...__.#
#=====-..##.__>#
################
"""


@cache
def lakes():
    """It has every surface, beside floor and beside walls, with generated caves round them."""
    return dunlab.generate("cave", seed=3, width=30, height=20, drawing=LAKES.replace("#\n", ".\n"))


def main_file(level, format, **options):
    """The name and the bytes of an export, without its tileset."""
    return next(iter(dunlab.export(level, format, **options).items()))


def saved(level, format, folder, **options):
    """The path of the map, with its tileset beside it."""
    files = dunlab.export(level, format, **options)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder / next(iter(files))


def run_tiled(need, home, program, *arguments):
    own = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"), str(home))
    env = os.environ | own | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run([need(program), *arguments], env=env, check=True, timeout=60)


def read(text, name="map.txt", **answer):
    return load_bytes(text if isinstance(text, bytes) else text.encode(), name, Answer(**answer))


def layers_in(text, name):
    """The layers that a question offers."""
    return read_map(text if isinstance(text, bytes) else text.encode(), name, Limits()).layers


def floor_of(level):
    return ["".join(".#"[not cell] for cell in row) for row in level.floor.tolist()]


def pixels_of(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))


def png_of(pixels, mode=None):
    picture, file = Image.fromarray(np.asarray(pixels)), io.BytesIO()
    (picture.convert(mode) if mode else picture).save(file, "PNG")
    return file.getvalue()
