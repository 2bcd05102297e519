// Times rot.js on the benchmark's cave. Reads its task as JSON on standard input; see peers.py.
const ROT = require("rot-js");
const { port, side, seeds, rounds, density, loops, born, survive, noise } = JSON.parse(
  require("fs").readFileSync(0, "utf8"),
);
const FLOOR = 1;

function emptyMap(size) {
  return new ROT.Map.Cellular(size, size, { born, survive });
}

function smooth(map) {
  for (let loop = 0; loop < loops; loop++) map.create();
}

function cave(size, seed) {
  ROT.RNG.setSeed(seed + 1);
  const map = emptyMap(size).randomize(density);
  // dunlab starts with two rings of rock, which leaves fewer regions to join.
  for (const ring of [0, 1, size - 2, size - 1]) {
    for (let along = 0; along < size; along++) {
      map.set(ring, along, 0);
      map.set(along, ring, 0);
    }
  }
  smooth(map);
  map.connect(null, FLOOR);
}

// The same steps on dunlab's own noise, so that the caller can check that the work is the same.
function sample() {
  const map = emptyMap(noise.length);
  noise.forEach((row, y) => row.forEach((value, x) => map.set(x, y, value)));
  const rows = () => noise.map((row, y) => row.map((_, x) => map._map[x][y]));
  smooth(map);
  const layout = rows();
  map.connect(null, FLOOR);
  return { layout, connected: rows() };
}

function secondsFor(make) {
  for (let seed = 0; seed < 20; seed++) make(64, seed); // V8 compiles before the clock starts.
  let seconds = Infinity;
  for (let round = 0; round < rounds; round++) {
    const began = performance.now();
    for (let seed = 0; seed < seeds; seed++) make(side, seed);
    seconds = Math.min(seconds, (performance.now() - began) / 1000 / seeds);
  }
  return seconds;
}

async function timePort() {
  const module = await import(`data:text/javascript,${encodeURIComponent(port)}`);
  const level = new module.default();
  const portSeconds = secondsFor((size, seed) => level.generate(seed));
  level.generate(0);
  return { portSeconds, entities: level.entities.length };
}

(async () => {
  const ours = port && (await timePort());
  console.log(JSON.stringify({ seconds: secondsFor(cave), ...sample(), ...ours }));
})();
