// Turns a map into the level that Play walks. A map is a port after `generate`, or a stored one.

import { element, unpacked } from "../common.js";
import Painter from "../painter.js";
import { Walk } from "./rules.js";

const [FLOOR, WALL] = [1, 2];
// The ground is painted in square patches as they come into view, so a map may be of any size.
const PATCH = 32; // tiles
const MARGIN = 2; // Tiles this far outside a patch can light it or shape its walls.
const MOST_PATCHES = 64;
const MOST_FOR_A_WIDE_HERO = 512 * 512; // tiles. The browser must search for its shortest walk.

/** What `play_art` in play_data.py gives, with its pictures loaded. */
export async function loadArt(art) {
  const usedSheet = element("img", { src: art.usedSheet });
  const [painter] = await Promise.all([Painter.load(art.painter), usedSheet.decode()]);
  return { ...art, painter, sheet: painter.sheet, usedSheet };
}

/** What `stored_map` in play_data.py gives, with the members of a port. */
export async function loadMap({ width, height, planes, solution, bodySize }, art) {
  const [words, entities] = [new Uint16Array(await unpacked(planes)), []];
  const [tileAt, surfaceAt, lookAt, tenthsAt, spriteAt] = [0, 1, 2, 3, 4].map(
    (plane) => (x, y) => (x >= 0 && y >= 0 && x < width && y < height ? words[(plane * height + y) * width + x] : 0),
  );
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (spriteAt(x, y)) entities.push({ ...art.pieces[spriteAt(x, y)], x, y });
  }
  return { mapWidth: width, mapHeight: height, tileAt, surfaceAt, lookAt, tenthsAt, entities, bodySize, solution: () => solution };
}

/**
 * The level has the art's members, `width`, `height` and these, in which a cell is `y * width + x`:
 *   floor, pieceAt     by cell: 1 on floor, and the place in `pieces` of what stands or lies there
 *   body               the side of the hero's square
 *   start, solution    the cell of that square's top left, and those of the shortest walk to the exit
 *   drawGround         draws a tile without its piece, perhaps as if secret doors were wall
 */
export function playable(map, art, settings) {
  const [{ mapWidth: width, mapHeight: height, entities }, { painter }] = [map, art];
  const cellOf = ({ x, y }) => y * width + x;
  const ofKind = (wanted) => entities.filter(({ kind }) => kind === wanted);
  const [start] = ofKind("start").map(cellOf);
  if (start === undefined) throw new Error("This level has no start, so there is nowhere to walk from.");
  const [floor, pieceAt] = [new Uint8Array(width * height), new Uint16Array(width * height)];
  for (let y = 0, cell = 0; y < height; y++) {
    for (let x = 0; x < width; x++, cell++) {
      floor[cell] = map.tileAt(x, y) === FLOOR;
      pieceAt[cell] = painter.data.surfaces[map.surfaceAt(x, y)][0] ?? 0;
    }
  }
  for (const entity of entities) pieceAt[cellOf(entity)] = painter.spriteOf(entity);

  // Play draws the pieces itself, but torches also light the ground.
  const [torches, secrets, patches] = [ofKind("torch"), new Set(ofKind("secret_door").map(cellOf)), new Map()];
  const walled = (x, y) => (x >= 0 && x < width && secrets.has(y * width + x) ? WALL : map.tileAt(x, y));
  function drawGround(pen, x, y, isDisguised) {
    const [left, top] = [x, y].map((at) => at - (at % PATCH) - MARGIN);
    const [key, side, size] = [`${left} ${top} ${isDisguised}`, PATCH + 2 * MARGIN, art.tileSize];
    if (!patches.has(key)) {
      if (patches.size >= MOST_PATCHES) patches.clear();
      patches.set(key, element("canvas"));
      const changes = { entities: torches, ...(isDisguised && { tileAt: walled }) };
      painter.paint(patches.get(key), map, { settings, box: [left, top, side, side], ...changes });
    }
    pen.drawImage(patches.get(key), (x - left) * size, (y - top) * size, size, size, x * size, y * size, size, size);
  }
  const level = { ...art, width, height, floor, pieceAt, body: 1, start, drawGround };
  const isWide = map.bodySize > 1 && width * height <= MOST_FOR_A_WIDE_HERO;
  return (isWide && widened(level, map.bodySize)) || { ...level, solution: map.solution().map(cellOf) };
}

// The level for a wide hero, if it fits over the start. It begins where it has a way to the exit.
function widened(level, body) {
  const walk = new Walk({ ...level, body });
  const isFree = (cell) => level.floor[cell] === 1 && !walk.piece(cell)?.blocks && !walk.piece(cell)?.role?.endsWith("door");
  const [x, y] = walk.place(level.start);
  const corners = Array.from({ length: body * body }, (_, part) => walk.cell(x - (part % body), y - Math.floor(part / body)));
  let found = null;
  for (const start of corners.filter((corner) => corner >= 0 && walk.square(corner).every(isFree))) {
    found = { ...level, body, start, solution: new Walk({ ...level, body, start }).shortestWalk() };
    if (found.solution.length) break;
  }
  return found;
}
