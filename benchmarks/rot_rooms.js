// Times one of rot.js's dungeons. Reads its task as JSON on standard input; see peers.py.
const ROT = require("rot-js");
const { kind, options, size, seeds, rounds } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const ROCK = 1;
console.log = () => {}; // Rogue reports each room that it cannot connect.

// A callback is the only way that rot.js hands over its tiles.
function dungeon([width, height], seed) {
  const floor = new Uint8Array(width * height);
  ROT.RNG.setSeed(seed + 1);
  const map = new ROT.Map[kind](width, height, options);
  map.create((x, y, tile) => (floor[y * width + x] = tile !== ROCK));
  return floor;
}

for (let seed = 0; seed < 100; seed++) dungeon([64, 64], seed); // V8 compiles before the clock starts.
let seconds = Infinity;
for (let round = 0; round < rounds; round++) {
  const began = performance.now();
  for (let seed = 0; seed < seeds; seed++) dungeon(size, seed);
  seconds = Math.min(seconds, (performance.now() - began) / 1000 / seeds);
}

process.stdout.write(JSON.stringify({ seconds, floor: Array.from(dungeon(size, 0)) }));
