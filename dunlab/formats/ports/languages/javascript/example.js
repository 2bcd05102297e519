import Dungeon from "./{{file}}";

{{make}}
const signs = [" ", ".", "#", "O"]; // for void, floor, wall and obstacle
for (let y = 0; y < level.mapHeight; y++) {
  let row = "";
  for (let x = 0; x < level.mapWidth; x++) row += signs[level.tileAt(x, y)];
  console.log(row);
}
console.log("The player starts at", level.start.x, level.start.y);
