// Times npm's wavefunctioncollapse. Reads its task as JSON on standard input; see example.py.
const { OverlappingModel } = require("wavefunctioncollapse");
const { example, side, maps } = JSON.parse(require("fs").readFileSync(0, "utf8"));

const pixels = Uint8Array.from(example.flat().flatMap((floor) => [255 * floor, 0, 0, 255]));
const [width, height] = [example[0].length, example.length];
// 3 x 3 windows, nothing wrapping round, and all eight turns and mirrors.
const model = new OverlappingModel(pixels, width, height, 3, side, side, false, false, 8);

let seconds = Infinity;
let floor;
// The quickest finished map counts, so neither V8's compiling nor a contradiction is held against it.
for (let finished = 0; finished < maps; ) {
  const began = performance.now();
  if (!model.generate(Math.random)) continue;
  seconds = Math.min(seconds, (performance.now() - began) / 1000);
  floor = Array.from(model.graphics()).filter((_, index) => index % 4 === 0);
  finished++;
}
console.log(JSON.stringify({ seconds, floor }));
