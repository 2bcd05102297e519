// Times npm's wavefunctioncollapse. Reads its task as JSON on standard input; see example.py.
const { OverlappingModel } = require("wavefunctioncollapse");
const { example, side, maps, rounds } = JSON.parse(require("fs").readFileSync(0, "utf8"));

const pixels = Uint8Array.from(example.flat().flatMap((floor) => [255 * floor, 0, 0, 255]));
const [width, height] = [example[0].length, example.length];
// 3 x 3 windows, nothing wrapping round, and all eight turns and mirrors.
const model = new OverlappingModel(pixels, width, height, 3, side, side, false, false, 8);

// A try that ends in a contradiction is not held against it.
function finishedMap() {
  for (;;) {
    const began = performance.now();
    if (model.generate(Math.random)) return (performance.now() - began) / 1000;
  }
}

finishedMap(); // V8 compiles before the clock starts.
let seconds = Infinity;
for (let round = 0; round < rounds; round++) {
  let total = 0;
  for (let map = 0; map < maps; map++) total += finishedMap();
  seconds = Math.min(seconds, total / maps);
}
const floor = Array.from(model.graphics()).filter((_, index) => index % 4 === 0);
console.log(JSON.stringify({ seconds, floor }));
