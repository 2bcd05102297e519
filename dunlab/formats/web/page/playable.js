// Turns a port's level into the one that Play walks, which play/view.js describes.

import { element } from "../common.js";
import { shortestWalk } from "../play/rules.js";

const [FLOOR, WALL] = [1, 2];
// Play's sheet holds the whole painted map, and a phone allows no larger canvas.
const MOST_TILES = 200 * 200;

/**
 * @param level A port after `generate`.
 * @param art One of the page's `arts`, with its sheet loaded as `sprites`.
 * @param paint Paints any such level on a canvas, at the art's own size.
 */
export function playable(level, { play, poses, sprites }, paint) {
  const { mapWidth: width, mapHeight: height, entities } = level;
  const start = entities.find(({ kind }) => kind === "start");
  if (!start) throw new Error("This level has no start, so there is nowhere to walk from.");
  if (width * height > MOST_TILES) throw new Error("This map is too large to play here. The most is 200 × 200 tiles.");
  const cellOf = ({ x, y }) => y * width + x;
  const byCell = (value) => Uint32Array.from({ length: width * height }, (_, cell) => value(cell));
  const floor = byCell((cell) => level.tileAt(cell % width, Math.floor(cell / width)) === FLOOR);
  const pieceAt = byCell((cell) => play.surfacePieces[level.surfaceAt(cell % width, Math.floor(cell / width))]);
  const places = new Map(poses.map((pose, place) => [pose, place + 1]));
  for (const piece of entities) {
    const placeWith = (lock) => places.get([piece.kind, piece.facing, piece.look, lock].join());
    pieceAt[cellOf(piece)] = placeWith(piece.lock) ?? placeWith(0);
  }

  // Play draws the pieces itself, but torches also light the ground.
  const torches = entities.filter(({ kind }) => kind === "torch");
  const secrets = new Set(entities.filter(({ kind }) => kind === "secret_door").map(cellOf));
  const readers = Object.fromEntries(["surfaceAt", "lookAt", "tenthsAt"].map((name) => [name, level[name].bind(level)]));
  const groundWith = (tileAt) => paint({ mapWidth: width, mapHeight: height, entities: torches, ...readers, tileAt });
  const bare = groundWith((x, y) => level.tileAt(x, y));
  const walled = secrets.size && groundWith((x, y) => (secrets.has(y * width + x) ? WALL : level.tileAt(x, y)));
  const nearSecrets = [...secrets].flatMap((cell) => [-width, 0, width].flatMap((row) => [-1, 0, 1].map((by) => cell + row + by)));
  const disguised = nearSecrets.filter((cell) => cell in floor);

  // The sheet has the pieces' sprites, then the ground, and then the tiles around secret doors.
  const size = play.tileSize;
  const firstRow = Math.ceil((sprites.width * sprites.height) / size ** 2 / width);
  const [firstGround, firstDisguise] = [firstRow * width, (firstRow + height) * width];
  const rows = firstRow + height + Math.ceil(disguised.length / width);
  const sheet = element("canvas", { width: width * size, height: rows * size });
  const pen = sheet.getContext("2d");
  const corner = (picture, place) => [(place * size) % picture.width, Math.floor((place * size) / picture.width) * size];
  const copy = (picture, from, to) => pen.drawImage(picture, ...corner(picture, from), size, size, ...corner(sheet, to), size, size);
  for (let place = 0; place < firstGround; place++) copy(sprites, place, place);
  pen.drawImage(bare, 0, firstRow * size);
  const ground = byCell((cell) => firstGround + cell);
  const disguise = ground.slice();
  for (const [place, cell] of disguised.entries()) copy(walled, cell, (disguise[cell] = firstDisguise + place));

  const floorTiles = floor.reduce((sum, isFloor) => sum + isFloor);
  const made = { ...play, width, height, sheet, floor, floorTiles, pieceAt, ground, disguise, start: cellOf(start) };
  return { ...made, solution: shortestWalk(made) };
}
