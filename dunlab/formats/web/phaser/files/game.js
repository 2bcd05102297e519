import Phaser from "phaser";
import { GROUND, HAS_EDGE, PIECES, SHEET, SURFACES, TILE_SIZE } from "./dunlab-art.js";
import Dungeon from "./{{port}}";

const FLOOR = 1; // `tileAt` gives 0 for void, 1 for floor, 2 for a wall and 3 for an obstacle.
const DEEP = [Dungeon.Surface.WATER, Dungeon.Surface.LAVA, Dungeon.Surface.CHASM]; // These stop the player.
const FACINGS = ["south", "west", "north", "east"];
// A tile's neighbours as steps. Each is one bit of the index into GROUND.
const AROUND = [[0, 1], [-1, 0], [0, -1], [1, 0], [-1, 1], [-1, -1], [1, -1], [1, 1]];
const TILES_A_SECOND = 7;

const randomSeed = () => Math.floor(Math.random() * 1e9);
const middleOf = ({ x, y }) => [(x + 0.5) * TILE_SIZE, (y + 0.5) * TILE_SIZE];
const frameOf = ({ kind, facing, look, lock }) => PIECES.get(kind)[FACINGS.indexOf(facing)][look][lock];
const solidOn = (side) => ({ down: side === "south", left: side === "west", up: side === "north", right: side === "east" });

function firstLevel(seed) {
  const level = new Dungeon();
  // Change settings here, as in: level.width = 60;
  if (level.makeFloor) return level.makeFloor(1, seed); // It was exported with floors.
  level.generate(seed);
  return level;
}

const sum = (numbers) => numbers.reduce((total, each) => total + each);

function groundFrame(level, x, y) {
  const bit = ([east, south], place) => (level.tileAt(x + east, y + south) === FLOOR ? 1 << place : 0);
  return GROUND[level.tileAt(x, y)][sum(AROUND.map(bit))];
}

// It is -1, which Phaser leaves empty, where there is no surface.
function surfaceFrame(level, x, y) {
  const surface = level.surfaceAt(x, y);
  const hasEdge = (x, y) => HAS_EDGE[surface].at(level.tileAt(x, y) === FLOOR ? level.surfaceAt(x, y) : -1);
  const bit = ([east, south], place) => hasEdge(x + east, y + south) << place;
  return surface ? SURFACES[surface][sum(AROUND.slice(0, 4).map(bit))] : -1;
}

class LevelScene extends Phaser.Scene {
  init({ seed, level }) {
    this.seed = seed ?? (new URLSearchParams(location.search).get("seed") || randomSeed());
    this.level = level ?? firstLevel(this.seed);
    this.greeting = seed === undefined ? "Walk with the arrow keys." : "You reached the exit. This is the next level.";
    this.keysHeld = new Set();
  }

  preload() {
    this.load.spritesheet("tiles", SHEET, { frameWidth: TILE_SIZE });
  }

  create() {
    const ground = this.addLayer(groundFrame).setCollisionByExclusion(GROUND[FLOOR]);
    const surfaces = this.addLayer(surfaceFrame).setCollision(DEEP.flatMap((surface) => SURFACES[surface]));
    this.pieces = this.physics.add.staticGroup();
    for (const entity of this.level.entities.filter(({ kind }) => kind !== "start")) {
      const piece = this.pieces.create(...middleOf(entity), "tiles", frameOf(entity)).setData("entity", entity);
      // A one-way door is solid only on the side that it faces.
      if (entity.kind === "one_way_door") piece.body.checkCollision = solidOn(entity.facing);
    }
    this.player = this.physics.add.sprite(...middleOf(this.level.start), "tiles", PIECES.get("start")[0][0][0]);
    this.player.setBodySize(TILE_SIZE / 2, TILE_SIZE / 2).setCollideWorldBounds(true);
    this.physics.world.setBounds(0, 0, ground.width, ground.height);
    this.physics.add.collider(this.player, [ground, surfaces]);
    this.physics.add.collider(this.player, this.addRails());
    this.physics.add.collider(this.player, this.pieces, null, (_, piece) => this.meet(piece));
    this.cameras.main.setZoom(Math.max(Math.round(48 / TILE_SIZE), 1)).startFollow(this.player, true);
    this.arrows = this.input.keyboard.createCursorKeys();
    this.say(this.greeting);
  }

  addLayer(frameAt) {
    const { level } = this;
    const row = (y) => Array.from({ length: level.mapWidth }, (_, x) => frameAt(level, x, y));
    const data = Array.from({ length: level.mapHeight }, (_, y) => row(y));
    const map = this.make.tilemap({ data, tileWidth: TILE_SIZE, tileHeight: TILE_SIZE });
    return map.createLayer(0, map.addTilesetImage("tiles"));
  }

  /** A rail along each side of a one-way doorway keeps the player from stepping in or out sideways. */
  addRails() {
    const doors = this.level.entities.filter(({ kind }) => kind === "one_way_door");
    const rails = this.physics.add.staticGroup();
    for (const { x, y, facing } of doors) {
      for (const [east, south] of [1, 3].map((turn) => AROUND[(FACINGS.indexOf(facing) + turn) % 4])) {
        const isDoor = doors.some((other) => other.x === x + east && other.y === y + south);
        if (isDoor || this.level.tileAt(x + east, y + south) !== FLOOR) continue;
        const middle = middleOf({ x: x + east / 2, y: y + south / 2 });
        rails.add(this.add.zone(...middle, east ? 1 : TILE_SIZE, east ? TILE_SIZE : 1));
      }
    }
    return rails;
  }

  /** What happens when the player touches a piece. Returns whether the piece stops them. */
  meet(piece) {
    const { kind, lock, blocks } = piece.getData("entity");
    if (kind === "door" && lock && !this.keysHeld.has(lock)) {
      this.say(`Locked. Find key ${lock}.`);
      return true;
    }
    if (kind === "key") {
      this.keysHeld.add(lock);
      this.say(`You take key ${lock}.`);
    }
    if (["key", "exit"].includes(kind)) piece.disableBody(true, true);
    if (["door", "secret_door"].includes(kind)) this.open(piece);
    if (kind === "exit") this.goOn();
    return blocks || kind === "one_way_door";
  }

  /** A wide door is one piece on each tile, and each opens the next. */
  open(door) {
    const { kind, lock, x, y } = door.disableBody(true, true).getData("entity");
    for (const piece of this.pieces.getChildren()) {
      const other = piece.getData("entity");
      const isBeside = Math.abs(other.x - x) + Math.abs(other.y - y) === 1;
      if (isBeside && piece.active && other.kind === kind && other.lock === lock) this.open(piece);
    }
  }

  goOn() {
    const below = this.level.floorBelow?.();
    this.scene.restart(below ? { seed: this.seed, level: below } : { seed: randomSeed() });
  }

  say(news) {
    const floor = this.level.makeFloor ? `, floor ${this.level.floorNumber}` : "";
    document.getElementById("status").textContent = `Seed ${this.seed}${floor}. ${news}`;
  }

  update() {
    const { left, right, up, down } = this.arrows;
    const heading = new Phaser.Math.Vector2(right.isDown - left.isDown, down.isDown - up.isDown);
    this.player.body.velocity.copy(heading.setLength(TILES_A_SECOND * TILE_SIZE));
    if (heading.x) this.player.setFlipX(heading.x < 0);
  }
}

// It is on the window so that you can look into it from the browser's console.
window.game = new Phaser.Game({
  scene: LevelScene,
  pixelArt: true,
  backgroundColor: "#14131f",
  physics: { default: "arcade" },
  scale: { mode: Phaser.Scale.RESIZE },
});
