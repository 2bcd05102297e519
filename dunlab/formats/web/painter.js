// Paints a level of dunlab's JavaScript port as dunlab itself draws it. It runs in a page or a worker.
//
//   const painter = await Painter.load(data);   // `data` comes from theme_data in painter.py
//   painter.paint(canvas, level, { tileSize: 16 });

const [FLOOR, OBSTACLE] = [1, 3];
const FACINGS = ["south", "west", "north", "east"];
// A tile's neighbours as steps. Each is one bit of the index into the table of ground sprites.
const AROUND = [[0, 1], [-1, 0], [0, -1], [1, 0], [-1, 1], [-1, -1], [1, -1], [1, 1]];
const ART = 16; // The sheet's sprites are this many pixels wide, and it has this many in a row.
const SMALLEST_SPRITE = 8; // Smaller tiles are flat colours.
const TORCH_REACH = 2; // tiles
const TRUE_COLOUR = 160; // Tinting turns this grey into the colour itself.

export default class Painter {
  static async load(data) {
    return new Painter(data, await createImageBitmap(await (await fetch(data.sheet)).blob()));
  }

  constructor(data, sheet) {
    Object.assign(this, { data, sheet, sprites: new Map(), image: null });
  }

  /**
   * Resizes the canvas to the level, and paints it.
   * @param {HTMLCanvasElement | OffscreenCanvas} canvas
   * @param level A port after `generate`, or anything with the members that `TileMap` reads.
   * @param {object} options
   * @param {number} options.tileSize Whole pixels to a tile, from 1 to 16.
   * @param {boolean} options.isRinged Whether to ring the start and the exit, as on a small map.
   * @param {object} options.settings The heights and colours of obstacles.
   * @param {number[]} options.box The part to paint, as left, top, width and height in tiles.
   *   The options `entities` and `tileAt` stand in for the level's own.
   */
  paint(canvas, level, { tileSize = ART, isRinged = false, ...options } = {}) {
    const map = new TileMap(level, options, this.data);
    const [width, height] = [map.width * tileSize, map.height * tileSize];
    if (this.image?.width !== width || this.image.height !== height) this.image = new ImageData(width, height);
    const picture = new Picture(this.image, tileSize);
    if (tileSize < SMALLEST_SPRITE) paintFlat(picture, map, this.data);
    else paintSprites(picture, map, this);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    context.putImageData(this.image, 0, 0);
    if (isRinged) ringEnds(context, map, this.data, tileSize);
  }

  spriteOf({ kind, facing, look, lock }) {
    const looks = this.data.pieces[kind][FACINGS.indexOf(facing)];
    return looks[look % looks.length][lock || 0];
  }

  /** Each sprite's RGBA bytes at that size. */
  spritesAt(size) {
    if (!this.sprites.has(size)) {
      const count = this.sheet.height; // as each row of ART pixels holds ART sprites
      const strip = new OffscreenCanvas(size, size * count).getContext("2d", { willReadFrequently: true });
      for (let at = 0; at < count; at++) {
        strip.drawImage(this.sheet, (at % ART) * ART, at - (at % ART), ART, ART, 0, at * size, size, size);
      }
      const [{ data }, length] = [strip.getImageData(0, 0, size, size * count), size * size * 4];
      this.sprites.set(size, Array.from({ length: count }, (_, at) => data.slice(at * length, (at + 1) * length)));
    }
    return this.sprites.get(size);
  }
}

/** A level's grids, whose cells are numbered as in dunlab, inside a ring of void. */
class TileMap {
  constructor(level, { settings = {}, box, entities = level.entities, tileAt = (x, y) => level.tileAt(x, y) }, data) {
    const [left, top, width, height] = box ?? [0, 0, level.mapWidth, level.mapHeight];
    Object.assign(this, { top, width, height, stride: width + 2, lastRow: level.mapHeight - 1, settings, data });
    const inside = entities.filter(({ x, y }) => x >= left && y >= top && x < left + width && y < top + height);
    this.entities = inside.map((entity) => ({ ...entity, x: entity.x - left, y: entity.y - top }));
    const ends = [settings.obstacle_min_height ?? 1, settings.obstacle_max_height ?? 1];
    const [lowest, tallest] = ends.map((end) => Math.round(end * 10)).sort((a, b) => a - b);
    for (const grid of ["tiles", "surfaces", "looks", "tenths"]) this[grid] = new Uint8Array(this.stride * (height + 2));
    this.each((across, down, cell) => {
      const [x, y] = [left + across, top + down];
      this.tiles[cell] = tileAt(x, y);
      if (this.tiles[cell] === FLOOR) this.surfaces[cell] = level.surfaceAt(x, y);
      if (this.tiles[cell] === OBSTACLE) this.tenths[cell] = level.tenthsAt(x, y, lowest, tallest);
      else if (this.tiles[cell]) this.looks[cell] = level.lookAt(x, y);
    });
  }

  cell(x, y) {
    return (y + 1) * this.stride + x + 1;
  }

  each(visit) {
    for (let y = 0; y < this.height; y++) for (let x = 0; x < this.width; x++) visit(x, y, this.cell(x, y));
  }

  /** An obstacle stands on plain floor. */
  groundSprite(cell) {
    const [{ ground, firstWorn }, { tiles, looks, stride }] = [this.data, this];
    if (tiles[cell] === OBSTACLE) return ground[FLOOR][0][255];
    let around = 0;
    for (let bit = 0; bit < 8; bit++) {
      if (tiles[cell + AROUND[bit][1] * stride + AROUND[bit][0]] === FLOOR) around |= 1 << bit;
    }
    const isOpen = tiles[cell] === FLOOR && (around & 15) === 15;
    if (isOpen && looks[cell - stride] === 1 && looks[cell - 1] === 2) return firstWorn + looks[cell];
    return ground[tiles[cell]][looks[cell]][around];
  }

  surfaceSprite(cell) {
    const hasEdge = this.data.hasEdge[this.surfaces[cell]];
    let edges = 0;
    for (let bit = 0; bit < 4; bit++) {
      const near = cell + AROUND[bit][1] * this.stride + AROUND[bit][0];
      edges |= hasEdge.at(this.tiles[near] === FLOOR ? this.surfaces[near] : -1) << bit;
    }
    return this.data.surfaces[this.surfaces[cell]][edges];
  }

  /** The colour of each row's obstacles, blended from back to front. */
  obstacleColours() {
    const rgb = (code) => (code ? code.match(/\w\w/g).map((pair) => parseInt(pair, 16)) : this.data.tileColours[OBSTACLE]);
    const codes = this.data.isMonochrome ? ["787878", "787878"] : [this.settings.back_colour, this.settings.front_colour];
    const [back, front] = codes.map(rgb);
    const blended = (y) => back.map((from, channel) => from + y * ((front[channel] - from) / (this.lastRow || 1)));
    // A clamped array rounds halves to even, as NumPy does.
    return Array.from({ length: this.height }, (_, y) => [...Uint8ClampedArray.from(blended(this.top + y))]);
  }
}

/** Pixels, addressed by tile. */
class Picture {
  constructor(image, size) {
    Object.assign(this, { size, width: image.width, bytes: image.data, pixels: new Uint32Array(image.data.buffer) });
  }

  corner(x, y) {
    return (y * this.width + x) * this.size;
  }

  /** Copies an opaque sprite, given as one number a pixel. */
  copy(x, y, sprite) {
    const { size, width, pixels } = this;
    for (let row = 0, from = 0, to = this.corner(x, y); row < size; row++, to += width) {
      for (let column = 0; column < size; column++) pixels[to + column] = sprite[from++];
    }
  }

  /** Lays a sprite over what is there. With a tint, its greys become shades of that colour. */
  lay(x, y, sprite, tint) {
    const { size, width, bytes } = this;
    for (let row = 0, from = 0; row < size; row++) {
      for (let column = 0, to = (this.corner(x, y) + row * width) * 4; column < size; column++, from += 4, to += 4) {
        const alpha = sprite[from + 3] / 255;
        for (let channel = 0; alpha && channel < 3; channel++) {
          const above = tint ? Math.min(Math.floor((sprite[from] * tint[channel]) / TRUE_COLOUR), 255) : sprite[from + channel];
          bytes[to + channel] += (above - bytes[to + channel]) * alpha;
        }
      }
    }
  }

  /** Fills the rows and columns of a tile from `first` up to `end`. */
  fill(x, y, colour, first = 0, end = this.size) {
    const pixel = colour[0] | (colour[1] << 8) | (colour[2] << 16) | (255 << 24);
    for (let row = first, to = this.corner(x, y) + first * this.width; row < end; row++, to += this.width) {
      for (let column = first; column < end; column++) this.pixels[to + column] = pixel;
    }
  }
}

function paintFlat(picture, map, { tileColours, surfaceColours, kinds, obstacles }) {
  const [{ size }, colours] = [picture, map.obstacleColours()];
  map.each((x, y, cell) => {
    const light = size > 1 && map.tiles[cell] === OBSTACLE && obstacles.flatLight[map.tenths[cell]];
    const plain = surfaceColours[map.surfaces[cell]] ?? tileColours[map.tiles[cell]];
    picture.fill(x, y, light ? colours[y].map((channel) => channel * light) : plain);
  });
  const dot = [Number(size > 2), size > 4 ? size - 1 : size];
  for (const { kind, x, y } of map.entities) picture.fill(x, y, kinds[kind].colour, ...(kinds[kind].fillsTile ? [] : dot));
}

function paintSprites(picture, map, painter) {
  const [{ light, obstacles }, sprites] = [painter.data, painter.spritesAt(picture.size)];
  const opaque = sprites.map((sprite) => new Uint32Array(sprite.buffer));
  map.each((x, y, cell) => picture.copy(x, y, opaque[map.groundSprite(cell)]));
  map.each((x, y, cell) => map.surfaces[cell] && picture.lay(x, y, sprites[map.surfaceSprite(cell)]));
  lightTorches(picture, map, light);
  // A block's shadow falls to its right, and its top reaches into the tile behind it.
  const colours = map.obstacleColours();
  for (const [part, across, down] of [[2, 1, 0], [1, 0, 0], [0, 0, -1]]) {
    map.each((x, y, cell) => {
      if (map.tiles[cell] !== OBSTACLE || x + across >= map.width || y + down < 0) return;
      const sprite = sprites[obstacles.firstBlock + obstacles.faces[map.tenths[cell]] * 3 + part];
      picture.lay(x + across, y + down, sprite, colours[y]);
    });
  }
  for (const entity of map.entities) picture.lay(entity.x, entity.y, sprites[painter.spriteOf(entity)]);
}

/** Brightens the ground near each torch in steps. Where two torches reach, the brighter wins. */
function lightTorches(picture, map, { radii, gains }) {
  const { size, width, bytes } = picture;
  const stepsOfCell = new Map();
  for (const torch of map.entities.filter(({ kind }) => kind === "torch")) {
    for (const { across, down, steps } of glowOf(torch.facing, size, radii)) {
      const [x, y] = [torch.x + across, torch.y + down];
      // The outer tiles get light only through the tile halfway there.
      const halfway = map.cell(torch.x + Math.trunc(across / 2), torch.y + Math.trunc(down / 2));
      if (x < 0 || y < 0 || x >= map.width || y >= map.height || map.tiles[halfway] !== FLOOR) continue;
      const known = stepsOfCell.get(picture.corner(x, y));
      if (known) for (let at = 0; at < steps.length; at++) known[at] = Math.max(known[at], steps[at]);
      else stepsOfCell.set(picture.corner(x, y), steps.slice());
    }
  }
  for (const [corner, steps] of stepsOfCell) {
    for (let row = 0, at = 0; row < size; row++) {
      for (let column = 0, to = (corner + row * width) * 4; column < size; column++, at++, to += 4) {
        if (!steps[at]) continue;
        const gain = gains[steps[at] - 1];
        for (let channel = 0; channel < 3; channel++) bytes[to + channel] = Math.fround(bytes[to + channel] * gain[channel]) | 0;
      }
    }
  }
}

const keptGlows = {};

/** For each tile round a torch, the step of light at each of its pixels. */
function glowOf(facing, size, radii) {
  const [[east, south], span] = [AROUND[FACINGS.indexOf(facing)], 2 * TORCH_REACH + 1];
  const inArt = (tiles, pixels) => (tiles + (pixels + 0.5) / size - 0.5) * ART;
  return (keptGlows[[facing, size]] ??= Array.from({ length: span * span }, (_, tile) => {
    const [across, down] = [(tile % span) - TORCH_REACH, Math.floor(tile / span) - TORCH_REACH];
    const steps = new Uint8Array(size * size).map((_, at) => {
      const away = Math.hypot(inArt(across, at % size) - 4 * east, inArt(down, Math.floor(at / size)) - 4 * south);
      return radii.filter((radius) => away < radius).length;
    });
    return { across, down, steps };
  }));
}

/** A circle round the start and a diamond round the exit, large enough to find. */
function ringEnds(context, map, { kinds, isMonochrome }, size) {
  const { width, height } = context.canvas;
  const radius = Math.max(size * (Math.min(map.width, map.height) > 16 ? 1.1 : 0.8), Math.max(width, height) / 80, 3);
  const line = Math.max(Math.round(radius / 7), 2);
  context.lineJoin = "round";
  for (const end of map.entities.filter(({ kind }) => kind === "start" || kind === "exit")) {
    const [x, y, reach] = [(end.x + 0.5) * size, (end.y + 0.5) * size, radius * 1.25 + line / 2];
    const ring = new Path2D(end.kind === "exit" ? `M${x} ${y - reach}l${reach} ${reach} ${-reach} ${reach} ${-reach} ${-reach}z` : "");
    if (end.kind === "start") ring.arc(x, y, radius + line / 2, 0, 2 * Math.PI);
    for (const [colour, lineWidth] of [[isMonochrome ? [255, 255, 255] : [27, 21, 35], line + 2], [kinds[end.kind].colour, line]]) {
      Object.assign(context, { strokeStyle: `rgb(${colour})`, lineWidth }).stroke(ring);
    }
  }
}
