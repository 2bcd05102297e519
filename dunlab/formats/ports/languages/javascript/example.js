import Dungeon from "./{{file}}";

{{make}}
const signs = [" ", ".", "#", "O"]; // for void, floor, wall and obstacle
const surfaces = ["", "-", "=", "}", "_", "/", "|"]; // in the order of Dungeon.Surface
for (let y = 0; y < level.mapHeight; y++) {
  let row = "";
  for (let x = 0; x < level.mapWidth; x++) {
    row += surfaces[level.surfaceAt(x, y)] || signs[level.tileAt(x, y)];
  }
  console.log(row);
}
console.log("The player starts at", level.start.x, level.start.y);
