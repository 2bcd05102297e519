/**
 * @typedef {{x: number, y: number}} Position
 *
 * @typedef {object} Entity
 * @property {string} kind As dunlab spells it, such as "secret_door", or your own piece's name.
 * @property {number} x
 * @property {number} y
 * @property {number} lock A locked door and its key share a number, from 1. Otherwise it is 0.
 * @property {string} facing "south", "west", "north" or "east".
 * @property {number} look Which of its kind's pictures, from 0.
 * @property {boolean} blocks
 *
 * @typedef {object} MapArea A room or a corridor.
 * @property {number} id Its place in `areas()`.
 * @property {string} kind "room" or "corridor".
 * @property {string} role "start", "exit", "main_path", "side_branch" or "dead_end".
 * @property {number[]} neighbours The ids of the areas that it touches.
 * @property {number} depth The fewest borders between it and the start's area, or -1.
 * @property {number[]} locks Those that every walk to it from the start must pass.
 * @property {number} size In tiles.
 * @property {Position} centre Its tile that is nearest to its middle.
 * @property {string[]} tags Its name in a plan, its vault's name and its decor's theme.
 *
 * @typedef {{name: string, where?: string, least?: number, most?: number, spacing?: number,
 *   minDepth?: number, maxDepth?: number, blocks?: boolean, faces?: number, letter?: string,
 *   floors?: string, weight?: number, cost?: number, group?: string, countsAs?: string}} OwnPiece
 */

export default class Dungeon {
  static Tile = Object.freeze({ VOID: 0, FLOOR: 1, WALL: 2, OBSTACLE: 3 });
  static Surface = Object.freeze({
    NONE: 0, SHALLOWS: 1, WATER: 2, LAVA: 3, CHASM: 4, GRASS: 5, BRIDGE: 6,
  });
  static Faces = Object.freeze({ SOUTH: 0, WALL: 1, OUT: 2, ANY_WAY: 3 });

  {{settings}}

  // These are of the last map that `generate` made. A missing start or exit is at -1, -1.
  mapWidth = 0;
  mapHeight = 0;
  start = { x: -1, y: -1 };
  exit = { x: -1, y: -1 };
  /** @type {Entity[]} All that stands on the floor, in row order. */
  entities = [];

  /** @type {Draft} */
  #draft = null;
  /** @type {MapArea[]} */
  #areas = null;
  /** @type {Seed64} */
  #looksSeed = null;

  /**
   * Make the map for a seed. It throws a RangeError if a setting is out of range.
   * @param {number | bigint | string} [seed] A whole number, or text as typed into dunlab.
   */
  generate(seed = Dungeon.DEFAULT_SEED) {
    const settings = this.#checkedSettings();
    this.#show(makeLevel(settings, seedOf(this.seedNumber(seed))), settings);
  }

  /**
   * A value of `Tile`. x grows to the right and y downward. Outside the map all is void.
   * @param {number} x @param {number} y
   */
  tileAt(x, y) {
    return this.#draft ? readTile(this.#draft, x, y) : 0;
  }

  /**
   * A value of `Surface`: what lies on a floor tile. Water, lava and chasm cannot be walked on.
   * @param {number} x @param {number} y
   */
  surfaceAt(x, y) {
    return this.#draft ? readSurface(this.#draft, x, y) : 0;
  }

  /**
   * Which of a tile's pictures dunlab shows: from 0 to 3 for floor, and 0 or 1 for a wall.
   * @param {number} x @param {number} y
   */
  lookAt(x, y) {
    return this.#draft ? readLook(this.#draft, this.#looksSeed, x, y) : 0;
  }

  /**
   * The height that dunlab gives an obstacle here. All three heights are in tenths of a tile.
   * @param {number} x @param {number} y @param {number} lowest @param {number} tallest
   */
  tenthsAt(x, y, lowest, tallest) {
    return this.#draft ? readTenths(this.#draft, this.#looksSeed, x, y, lowest, tallest) : 0;
  }

  /**
   * Whether the generator carved this tile, before any repair.
   * @param {number} x @param {number} y
   */
  inLayout(x, y) {
    return this.#draft !== null && readLayout(this.#draft, x, y);
  }

  /**
   * The id of a tile's area, or -1 off the floor.
   * @param {number} x @param {number} y
   */
  areaAt(x, y) {
    return this.#draft ? readArea(this.#draft, x, y) : -1;
  }

  /** @returns {MapArea[]} The rooms and corridors, in the row order of their first tiles. */
  areas() {
    const rows = () => (this.#draft ? listAreas(this.#draft) : []);
    return (this.#areas ??= rows().map((row, id) => ({ id, ...row, centre: { ...row.centre } })));
  }

  /** @returns {Position[]} The shortest walk from the start to the exit that fetches its keys. */
  solution() {
    const cells = this.#draft ? solutionOf(this.#draft) : [];
    return Array.from(cells, (cell) => ({ ...pointOf(this.#draft, cell) }));
  }

  /**
   * The number that starts the stream. Text that spells a whole number is that number.
   * @param {number | bigint | string} seed @returns {bigint}
   */
  seedNumber(seed) {
    if (typeof seed === "string") {
      const word = seed.replace(BLANKS, "");
      return this.seedNumber(/^[+-]?[0-9]+$/.test(word) ? BigInt(word) : wordNumber(word));
    }
    const isWhole = typeof seed === "bigint" || Number.isSafeInteger(seed);
    if (!isWhole || BigInt.asIntN(64, BigInt(seed)) !== BigInt(seed)) {
      refuse(`A seed is text or a whole number of up to 64 bits, not ${String(seed)}.`);
    }
    return BigInt(seed);
  }
  {{floors}}

  /** @param {Draft} draft @param {Settings} settings */
  #show(draft, settings) {
    this.#draft = draft;
    this.#areas = null;
    this.#looksSeed = looksSeed(draft);
    this.mapWidth = draft.width;
    this.mapHeight = draft.height;
    this.start = { ...pointOf(draft, draft.start) };
    this.exit = { ...pointOf(draft, draft.exit) };
    this.entities = listEntities(draft, settings);
  }

  #checkedSettings() {
    const settings = new Settings();
    {{checks}}
    settings.pieces = this.pieces.map(checkedPiece);
    refuse(faultIn(settings));
    return settings;
  }
}

// These characters are trimmed from a word seed. They are JavaScript's blanks, as Python has them.
const BLANKS = /^(?:[^\S\ufeff]|[\x1c-\x1f\x85])+|(?:[^\S\ufeff]|[\x1c-\x1f\x85])+$/g;

/** @param {OwnPiece} piece */
function checkedPiece(piece) {
  const { name = "", where = "", least = NOT_GIVEN, most = NOT_GIVEN, ...more } = piece;
  const { spacing = 0, minDepth = 0, maxDepth = -1, blocks = false, faces = 0, ...rest } = more;
  const { letter = "", floors = "", weight = 0, cost = 1, group = 1, ...last } = rest;
  const { countsAs = "", ...others } = last;
  for (const field of Object.keys(others)) {
    // A piece's colour, sprite and note only say how dunlab shows it.
    if (!/^(colour|sprite|note)$/.test(field)) refuse(`A piece has no field called ${field}.`);
  }
  const numbers = { least, most, spacing, minDepth, maxDepth, faces, weight, cost };
  for (const [field, value] of Object.entries(numbers)) {
    if (!Number.isInteger(value)) refuse(`A piece's ${field} cannot be ${String(value)}.`);
  }
  return completedPiece(new OwnRule(
    checkedText("A piece's name", name), checkedText("A piece's where", where), least, most,
    spacing, minDepth, maxDepth, checkedChoice("A piece's blocks", blocks, [true, false]), faces,
    checkedText("A piece's letter", letter), String(floors), weight, cost, String(group),
    String(countsAs)));
}

/** @param {string} setting @param {number} value @param {number} low @param {number} high */
function checkedNumber(setting, value, low, high) {
  if (typeof value !== "number" || !(value >= low && value <= high)) {
    refuse(`${setting} must be a number from ${low} to ${high}, not ${shown(value)}.`);
  }
  return value;
}

/** @param {string} setting @param {number} value @param {number} low @param {number} high */
function checkedWhole(setting, value, low, high) {
  if (!Number.isInteger(value)) refuse(`${setting} must be a whole number, not ${shown(value)}.`);
  return checkedNumber(setting, value, low, high);
}

/** @template T @param {string} setting @param {T} value @param {T[]} choices */
function checkedChoice(setting, value, choices) {
  if (!choices.includes(value)) {
    refuse(`${setting} must be one of ${choices.join(", ")}, not ${shown(value)}.`);
  }
  return value;
}

/** @param {string} setting @param {string} value */
function checkedText(setting, value) {
  if (typeof value !== "string") refuse(`${setting} must be text, not ${shown(value)}.`);
  return value;
}

/** @param {unknown} value */
function shown(value) {
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

{{core}}
