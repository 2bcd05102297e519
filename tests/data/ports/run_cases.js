// Gives a line for each case. It runs in Node and in a browser.
export default async function runCases({ heads, cores, cases }) {
  // The classes that share a core go in one module, so that it is read and optimised just once.
  const inFunction = (head) => `() => {\n${head.replace("export default ", "")}\nreturn Dungeon; }`;
  const modules = await Promise.all(cores.map((core, number) => {
    const makers = heads.map(([head, its]) => (its === number ? inFunction(head) : "null"));
    return import(`data:text/javascript,${encodeURIComponent(`${core}\nexport default [${makers}];`)}`);
  }));
  const lines = [];
  for (const [index, kind, seed] of cases) {
    const [head, core] = heads[index];
    const Dungeon = modules[core].default[index]();
    // JavaScript has one kind of number, so the source must say which settings are fractions.
    const fractions = [...head.matchAll(/^ {2}(\w+) = [0-9]+[.e][0-9e-]+;$/gm)].map((found) => found[1]);
    const add = (level) => lines.push(describe(level, fractions));
    const level = new Dungeon();
    if (kind === "floors") {
      add(addFloors(level, seed || undefined, add));
      continue;
    }
    if (kind !== "default") level.generate("another map first");
    try {
      level.generate({ number: () => BigInt(seed), text: () => seed }[kind]?.());
      add(level);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      lines.push(`map refused: ${error.message}`);
    }
  }
  return lines;
}

// Each floor on the way down from the first. It returns the last, made anew.
function addFloors(stack, seed, add) {
  let last = null;
  for (let level = stack.makeFloor(1, seed); level; level = level.floorBelow()) add((last = level));
  const hasOthers = stack.makeFloor(0) || stack.makeFloor(last.floorNumber + 1);
  return hasOthers ? stack : last.makeFloor(last.floorNumber, seed);
}

function describe(level, fractions) {
  const { mapWidth, mapHeight, start, exit } = level;
  const grid = (read) => Array.from({ length: mapWidth * mapHeight }, (_, n) => read(n % mapWidth, Math.floor(n / mapWidth)));
  return [
    ...["map", mapWidth, mapHeight, start.x, start.y, exit.x, exit.y],
    grid((x, y) => (level.surfaceAt(x, y) ? level.surfaceAt(x, y) + 3 : level.tileAt(x, y))).join(""),
    grid((x, y) => Number(level.inLayout(x, y))).join(""),
    ...level.entities.map((e) => [e.kind, e.x, e.y, e.lock, e.facing, e.look, Number(e.blocks)].join(":")),
    ...level.areas().map((a) => [a.id, a.kind, a.role, a.depth, a.size, a.centre.x, a.centre.y, a.neighbours, a.locks, a.tags].join(":")),
    grid((x, y) => level.areaAt(x, y)).join(","),
    "bits",
    ...fractions.map((name) => new BigInt64Array(Float64Array.of(level[name]).buffer)[0]),
  ].join(" ");
}
