"""No file can make a reader crash, run out of memory or open another file."""

import base64
import builtins
import contextlib
import io
import json
import os
import struct
import tracemalloc
import zlib
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dunlab
from dunlab import DunlabError
from dunlab.formats.importing.answer import Question
from dunlab.formats.importing.loading import read_map
from dunlab.formats.importing.reading import Limits
from tests.support.formats import layers_in, main_file, png_of, read

SMALL = Limits(file_size=1_000_000, tiles=100 * 100)
SUFFIXES = ["txt", "csv", "map", "json", "tmx", "tmj", "png", "toml"]


@cache
def sample(suffix):
    level = dunlab.generate("walker", seed=3, width=9, height=7)
    if suffix == "tmj":  # Without the tileset's long list, most changes land on the map itself.
        document = json.loads(main_file(level, suffix)[1])
        del document["tilesets"][0]["tiles"][2:]
        return json.dumps(document).encode()
    data = main_file(level, suffix)[1]
    if suffix == "tmx":
        return data[: data.index(b'<tile id="2"')] + data[data.index(b"</tileset>") :]
    return data


def tiled(*layers, **members):
    return json.dumps({"tilewidth": 8, "tileheight": 8, "layers": layers, **members}).encode()


@cache
def bomb():
    return zlib.compress(bytes(40_000_000))


def bombed_layer(side):
    data = base64.b64encode(bomb()).decode()
    return {
        "width": side,
        "height": side,
        "encoding": "base64",
        "compression": "zlib",
        "data": data,
    }


def with_chunk(name, content):
    """A small PNG with one more chunk after its header, or with another header."""
    png, body = png_of(np.zeros((2, 2), np.uint8)), name + content
    chunk = struct.pack(">I", len(content)) + body + struct.pack(">I", zlib.crc32(body))
    return png[: 8 if name == b"IHDR" else 33] + chunk + png[33:]


def far_chunks():
    chunks = [{"x": x, "y": x, "width": 1, "height": 1, "data": [1]} for x in (0, 10**9)]
    return tiled({"chunks": chunks}, infinite=True)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.txt", lambda: b"." * 1_000_001, "larger than 1 MB"),
        ("a.txt", lambda: (b"." * 101 + b"\n") * 100, "101 x 100 tiles.*10,000 tiles"),
        ("a.txt", lambda: b"." * 2049, "2,048 a side"),
        ("a.txt", lambda: b" " * 900_000 + b".", "Line 1 is too long"),
        ("a.txt", lambda: b".\n" * 400_000, "over 8,192 lines"),
        ("a.csv", lambda: (b"1," * 500 + b"\n") * 900, "too many cells"),
        ("a.map", lambda: b"type octile\nheight 99999\nwidth 99999\nmap\n", "99,999 x 99,999"),
        ("a.tmj", lambda: tiled(bombed_layer(3000)), "3,000 x 3,000"),
        ("a.tmj", lambda: tiled(bombed_layer(10)), "10 x 10 tiles, but has more"),
        ("a.tmj", lambda: tiled(*[bombed_layer(100)] * 9), "unpack to more than 80,000"),
        ("a.tmj", far_chunks, "1,000,000,001 x"),
        ("a.tmj", lambda: tiled(*[{}] * 20_000), "more than 10,000 elements"),
        ("a.tmj", lambda: tiled(properties=dict.fromkeys(range(70_000), 1)), "10,000 elements"),
        ("a.tmj", lambda: b"[" * 9000, "nested too deeply|not valid JSON"),
        ("a.tmx", lambda: b"<map>" + b"<a/>" * 20_000, "more than 10,000 elements"),
        (
            "a.tmx",
            lambda: b"<map %s/>" % b" ".join(b'a%d=""' % n for n in range(50_000)),
            "elements",
        ),
        ("a.tmx", lambda: b"<map>%s</map>" % (b"<group>" * 60 + b"</group>" * 60), "nested"),
        ("a.png", lambda: with_chunk(b"duNL", bomb()), "larger than 1 MB"),
        ("a.png", lambda: with_chunk(b"zTXt", b"note\0\0" + bomb()), "damaged"),
        (
            "a.png",
            lambda: with_chunk(b"IHDR", struct.pack(">IIB4x", 9000, 9000, 8)),
            "9,000 x 9,000 pixels",
        ),
        (
            "a.png",
            lambda: png_of(np.arange(6400, dtype="<u4").view(np.uint8).reshape(80, 80, 4)[..., :3]),
            "4,096 different",
        ),
    ],
)
def test_input_past_a_limit_is_refused_before_it_takes_memory(name, make, cause):
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(DunlabError, match=cause):
            read_map(data, name, SMALL)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("size", ["tilewidth", "tileheight"])
def test_a_tiled_map_without_its_tile_size_is_told_so(size):
    document = json.loads(sample("tmj"))
    del document[size]
    with pytest.raises(DunlabError, match=f"{size}: field required"):
        read(json.dumps(document), "a.tmj")


def test_a_file_over_100_mb_is_refused(tmp_path):
    (path := tmp_path / "huge.txt").touch()
    os.truncate(path, 100_000_001)
    with pytest.raises(DunlabError, match="larger than 100 MB"):
        dunlab.load(path)


def test_the_files_that_a_map_names_are_never_opened(tmp_path, monkeypatch):
    (tmp_path / "typed.tsx").write_text('<tileset><tile id="0" type="floor"/></tileset>')
    (tmp_path / "start.tx").write_text('<template><object type="chest"/></template>')
    (path := tmp_path / "a.tmx").write_text(
        '<!DOCTYPE map SYSTEM "map.dtd"><map tilewidth="8" tileheight="8">'
        '<tileset firstgid="1" source="typed.tsx"/>'
        '<tileset firstgid="9"><image source="tiles.png"/></tileset>'
        '<layer width="3" height="1"><data encoding="csv">1,1,1</data></layer>'
        '<objectgroup><object template="start.tx" x="9" y="1"/></objectgroup></map>'
    )
    dunlab.load(path, floor=1)  # Imports and compiled kernels open files of their own, once.
    opened, real = [], io.open
    for module in (io, builtins):
        monkeypatch.setattr(module, "open", lambda f, *a, **k: opened.append(f) or real(f, *a, **k))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Question):  # The tileset's file would have answered it.
        dunlab.load(path)
    assert {entity.kind for entity in dunlab.load(path, floor=1).entities} == {"start", "exit"}
    assert list(map(str, opened)) == [str(path)] * 2


@pytest.mark.parametrize("entity", ['"1,1,1"', 'SYSTEM "tiles.txt"'])
def test_xml_entities_are_never_expanded(entity, tmp_path, monkeypatch):
    (tmp_path / "tiles.txt").write_text("1,1,1")
    monkeypatch.chdir(tmp_path)
    file = (
        f'<!DOCTYPE map [<!ENTITY e {entity}>]><map tilewidth="8" tileheight="8">'
        '<layer width="3" height="1"><data encoding="csv">&e;</data></layer></map>'
    )
    with pytest.raises(DunlabError, match="XML entities"):
        read(file, "a.tmx", floor=1)


def read_and_answer(data, name):
    """Any exception but `DunlabError` fails the test. Whatever loads must also export."""
    with contextlib.suppress(DunlabError):
        try:
            level = read(data, name)
        except Question as question:
            str(question).encode()
            if "floor=" not in str(question):
                raise
            [*_, layer] = layers_in(data, name)
            symbol, count = next(iter(layer.counts.items()))
            level = read(data, name, layer=layer.name, floor=[symbol])
            assert level.floor.sum() == count
        " ".join(level.warnings).encode()
        assert dunlab.export(level, "json")


PIECES = [
    *'#.~<>+xO012-9,;"\t =[]{}\né',
    "\n\n",
    "1e+99",
    "type octile\n",
    "map\n",
    "nan",
    "9" * 30,
]
scraps = st.lists(st.sampled_from(PIECES), max_size=40).map(lambda pieces: "".join(pieces).encode())


@settings(max_examples=400)
@given(scraps | st.binary(max_size=60), st.sampled_from(["", *SUFFIXES]))
def test_any_bytes_load_or_get_a_message(data, suffix):
    read_and_answer(data, f"a.{suffix}")


@pytest.mark.parametrize("suffix", SUFFIXES)
@given(st.randoms(use_true_random=True), st.sampled_from(PIECES) | st.text(max_size=3))
def test_any_damaged_file_loads_or_gets_a_message(suffix, random, piece):
    data = bytearray(sample(suffix))
    place = random.randrange(len(data))
    data[place : place + random.choice([0, 1, 1, 5, 10**6])] = piece.encode()
    read_and_answer(bytes(data), f"a.{suffix}")


ODD = [
    None,
    True,
    -1,
    0,
    2**31,
    2**70,
    0.5,
    1e308,
    float("nan"),
    "",
    "x",
    "\ud800",
    [],
    [[]],
    {},
    {"a": 1},
]


def places(node):
    keys = node if isinstance(node, dict) else range(min(len(node), 6))
    for key in keys:
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@pytest.mark.parametrize("suffix", ["json", "tmj"])
@settings(max_examples=300)
@given(st.randoms(use_true_random=True))
def test_any_value_in_any_place_of_json_loads_or_gets_a_message(suffix, random):
    document = json.loads(sample(suffix))
    for node, key in random.sample(list(places(document)), 2):
        node[key] = random.choice(ODD)
    read_and_answer(json.dumps(document).encode(), f"a.{suffix}")
