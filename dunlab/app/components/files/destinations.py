"""Where a level may be going: the formats for each place, and what to do with the files there."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Offer:
    format: str
    label: str
    steps: tuple[str, str, str]  # Markdown
    is_port: bool = False
    holds_settings: bool = False  # rather than a map


def _code(format: str, label: str, first: str, second: str, third: str) -> Offer:
    return Offer(format, label, (first, second, third), is_port=True, holds_settings=True)


def _map(format: str, label: str, first: str, second: str, third: str) -> Offer:
    return Offer(format, label, (first, second, third))


_UNZIP = "Unzip it, and keep the tileset picture beside the map."
_SAME_LEVEL = "Any seed gives the same level as here, with its furniture, locks and keys."
_LOADS_BACK = "**Import** reads it back"
_IN_TILED = (
    _UNZIP,
    "Open the map in Tiled. Pieces and rooms are typed objects.",
    "Paint on with the terrain brush. **Import** measures the map again.",
)
_IN_GODOT = "Copy the script into your project. It needs nothing else."

DESTINATIONS = {
    "Godot": (
        _code(
            "godot4-project",
            "A game to play",
            "Unzip it, and import `project.godot` in Godot 4.3 or later.",
            "Press Play (F5), and walk with the arrow keys. The exit leads to the next level.",
            "Make it yours: each kind of piece is a scene in `pieces/`.",
        ),
        _map(
            "godot4-scene",
            "A scene",
            "Unzip it into one folder of a project in Godot 4.3 or later.",
            "Open the `.tscn`. Walls collide, and each piece is a marker in its kind's group.",
            "Paint on from the **Terrains** tab of `Tiles`, and the walls join up.",
        ),
        _code(
            "godot4-script",
            "Code for Godot 4",
            _IN_GODOT,
            "Attach the example from its end to an empty `TileMapLayer`, and run the scene.",
            f"Call `generate(seed)`. {_SAME_LEVEL}",
        ),
        _code(
            "godot3-script",
            "Code for Godot 3",
            _IN_GODOT,
            "Attach the example from its end to an empty `TileMap`, and run the scene.",
            f"Call `generate(seed)`. {_SAME_LEVEL}",
        ),
    ),
    "Unity": (
        _code(
            "csharp",
            "Code in C#",
            "Copy the file into `Assets`. Save the example from its end as a script too, under "
            "the name of its class.",
            "Drop that script on an empty GameObject, and press Play. It brings its own tiles.",
            f"Call `Generate(seed)`. {_SAME_LEVEL}",
        ),
        _map(
            "tmx",
            "A Tiled map",
            "Add an importer of Tiled maps to your project, such as SuperTiled2Unity.",
            "Unzip the map and its tileset picture into one folder of `Assets`.",
            "Drag the map into a scene. Each piece is an object whose type is its kind.",
        ),
        _map(
            "ldtk",
            "An LDtk project",
            "Add an importer of LDtk projects to your project, such as LDtkToUnity.",
            "Unzip it into one folder of `Assets`, and follow the importer's setup in LDtk.",
            "Drag the project into a scene, and give each kind of entity a prefab.",
        ),
    ),
    "Web": (
        _map(
            "web-page",
            "A page to send",
            "Send the file, or put it on any site. It needs no server and no dunlab.",
            "It opens in any browser, a phone's too, and inside an `<iframe>`.",
            "Whoever gets it can move the main sliders, try other seeds and play.",
        ),
        _code(
            "phaser",
            "A Phaser game",
            "Unzip it. In its folder, run `npm install` and then `npm start`.",
            "Open the address that it prints, and walk with the arrow keys.",
            "Each load makes a new level. Make it yours in `game.js`.",
        ),
        _code(
            "javascript",
            "Code in JavaScript",
            "Copy the module into your project. It needs nothing else, in a browser or in Node.",
            "Import its class, and make one: `const level = new Dungeon()`.",
            f"Call `level.generate(seed)`. {_SAME_LEVEL}",
        ),
    ),
    "Tiled": (_map("tmx", "XML (.tmx)", *_IN_TILED), _map("tmj", "JSON (.tmj)", *_IN_TILED)),
    "LDtk": (
        _map(
            "ldtk",
            "An LDtk project",
            "Unzip it, and keep the tileset picture beside the project.",
            "Open the `.ldtk` in LDtk 1.5.3 or later. Pieces are entities, and floors are levels.",
            "Paint on `Ground`, and its rules join the walls. **Import** measures it again.",
        ),
    ),
    "Tabletop": (
        _map(
            "uvtt",
            "Universal VTT",
            "Open the `.dd2vtt` with your tabletop's importer: Foundry, Owlbear Rodeo and others.",
            "It brings walls, doors and, in most, lights. Secret doors come as plain wall.",
            "It shows no spoilers: place tokens from the game master's pack, under **Paper**.",
        ),
    ),
    "Paper": (
        _map(
            "gm-pack",
            "Game master's pack",
            "Print the PDF at actual size. Black and white will do.",
            "Keep the first pages: your numbered map, and the key to its rooms.",
            "Hand out the players' pages, which come last and have no spoilers.",
        ),
        _map(
            "pdf",
            "One page",
            "Print the PDF. It fits both A4 and Letter.",
            "It is a black-on-white plan with a legend, sharp at any size.",
            "It shows keys and traps too. For players, take the game master's pack.",
        ),
        _map(
            "svg",
            "Vector drawing",
            "Open the `.svg` in a drawing program, such as Inkscape.",
            "Restyle or label the plan. It shows keys and traps too.",
            "Print it at any size, or place it in your own pages.",
        ),
    ),
    "Picture": (
        _map(
            "png",
            "As on screen",
            "Put the `.png` in a document, a slide or a post.",
            "It shows everything, so keep it from players.",
            f"The level is inside the file: {_LOADS_BACK} whole.",
        ),
        _map(
            "contact-sheet",
            "Contact sheet",
            "Print or post the picture, which has all these maps with captions.",
            "Mark the ones that you like.",
            "Type a caption's seed in the playground to get its level.",
        ),
    ),
    "Data": (
        _map(
            "json",
            "Whole level (JSON)",
            "Read it with any JSON parser: `tiles[y][x]` is 0 void, 1 floor, 2 wall or 3 obstacle.",
            "`entities`, `areas` and `stats` hold the rest.",
            f"{_LOADS_BACK} whole, in this and any later dunlab.",
        ),
        Offer(
            "recipe",
            "Recipe",
            (
                "Keep this small text file in your game's repository.",
                "It holds these settings, with any floors and rules.",
                "Open it on **Import**, or check it in CI with `dunlab survey`.",
            ),
            holds_settings=True,
        ),
        _map(
            "csv",
            "Grid (CSV)",
            "Open it in a spreadsheet, or read it a row a line.",
            "0 is void, 1 floor, 2 wall and 3 obstacle. It has no pieces.",
            f"Edit it if you like: {_LOADS_BACK}.",
        ),
        _map(
            "text",
            "Text",
            "Open it in an editor with a fixed-width font.",
            "`.` is floor, `#` wall, `<` the start and `>` the exit. Each piece has a character.",
            f"Edit it if you like: {_LOADS_BACK}.",
        ),
        _map(
            "movingai",
            "Moving AI",
            "Give the `.map` to a pathfinding tool that reads Moving AI's maps.",
            "`.` is floor, `T` wall, and `@` void or an obstacle.",
            "It has no pieces, so furniture does not block the way.",
        ),
    ),
}
