// Times one of rot.js's dungeons. Reads its task as JSON on standard input; see peers.py.
const ROT = require("rot-js");
const { kind, options, side, seeds, rounds } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const ROCK = 1;

// A callback is the only way that rot.js hands over its tiles.
function dungeon(size, seed) {
  const floor = new Uint8Array(size * size);
  ROT.RNG.setSeed(seed + 1);
  new ROT.Map[kind](size, size, options).create((x, y, tile) => (floor[y * size + x] = tile !== ROCK));
  return floor;
}

for (let seed = 0; seed < 100; seed++) dungeon(64, seed); // V8 compiles before the clock starts.
let seconds = Infinity;
for (let round = 0; round < rounds; round++) {
  const began = performance.now();
  for (let seed = 0; seed < seeds; seed++) dungeon(side, seed);
  seconds = Math.min(seconds, (performance.now() - began) / 1000 / seeds);
}

console.log(JSON.stringify({ seconds, floor: Array.from(dungeon(side, 0)) }));
