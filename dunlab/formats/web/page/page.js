// The web page: a strip of looks, the chosen one's map or Play, and its controls. Strings are set as text.

import { clamp, element, unpacked } from "../common.js";
import { loadArt, loadMap, playable } from "../play/level.js";
import { Play } from "../play/view.js";
import { Look } from "./look.js";

const ART_SIZE = 16; // pixels a tile
const MOST_PIXELS = 2048 ** 2; // A larger map is painted with smaller tiles.
const THUMBNAIL_SIDE = 320; // pixels

const part = (id) => document.getElementById(id);
const data = JSON.parse(part("data").textContent);
const ports = await Promise.all(data.ports.map(loadPort));
const arts = await Promise.all(data.arts.map(loadArt));
const looks = await Promise.all(data.looks.map(loadLook));
const playHome = part("play").attachShadow({ mode: "open" });
playHome.append(element("style", { textContent: data.playStyle }));
let look; // the chosen one
let play = null; // the Play view, while it is open
let frameRequest = 0;

async function loadPort(packed) {
  const source = new TextDecoder().decode(await unpacked(packed));
  return import(`data:text/javascript,${encodeURIComponent(source)}`);
}

async function loadLook(sent) {
  const stored = sent.stored && (await loadMap(sent.stored, arts[sent.artByFloor[0]]));
  return new Look(sent, ports[sent.port]?.default, stored);
}

function paint(canvas, of, level, options) {
  const { painter, backdrop } = arts[of.artNumber];
  painter.paint(canvas, level, { settings: of.sent.obstacles, ...options });
  canvas.style.background = `rgb(${options.tileSize < 8 ? painter.data.tileColours[0] : backdrop})`;
}

function showMap(level) {
  const { mapWidth: width, mapHeight: height } = level;
  const onScreen = Math.min(part("frame").clientWidth / width, part("frame").clientHeight / height);
  const tileSize = clamp(Math.floor(Math.sqrt(MOST_PIXELS / width / height)), 1, ART_SIZE);
  paint(part("map"), look, level, { tileSize, isRinged: onScreen < 12 });
  // Hard pixels suit art that is enlarged, and would drop lines from art that is shrunk.
  part("map").style.imageRendering = onScreen * devicePixelRatio >= 1.5 * tileSize ? "pixelated" : "";
  part("map").ariaLabel = `Map of ${look.sent.name}, ${width} by ${height} tiles`;
}

function showThumbnail(of) {
  const level = of.level();
  const tileSize = clamp(Math.ceil(THUMBNAIL_SIDE / Math.max(level.mapWidth, level.mapHeight)), 1, ART_SIZE);
  if (looks.length > 1) paint(of.tab.firstChild, of, level, { tileSize });
}

function showPlay(level) {
  if (play.walk?.level.id === look.id) return;
  const next = look.hasFloorBelow ? "Next floor" : look.Port ? "Next seed" : "Back to the map";
  play.open({ ...playable(level, arts[look.artNumber], look.sent.obstacles), id: look.id, next });
}

function setPlaying(isPlaying) {
  play?.root.remove();
  play = isPlaying ? Object.assign(new Play(playHome), { goOn }) : null;
  [part("frame").hidden, part("play").hidden] = [isPlaying, !isPlaying];
  part("mode").textContent = isPlaying ? "Map" : "Play";
}

function goOn() {
  if (look.Port) look.goOn();
  else setPlaying(false);
  showControls();
  refresh();
}

function refresh() {
  cancelAnimationFrame(frameRequest);
  part("problem").textContent = "";
  part("reset").disabled = look.isAsSent;
  try {
    showThumbnail(look);
    (play ? showPlay : showMap)(look.level());
  } catch (error) {
    if (play) {
      setPlaying(false);
      refresh();
    }
    part("problem").textContent = error.message;
  }
}

/** A slider sends values faster than the screen shows them, so only a frame's last one is made. */
function refreshSoon() {
  cancelAnimationFrame(frameRequest);
  frameRequest = requestAnimationFrame(refresh);
}

function slider({ label, help = "", stops, isShare }, value, change) {
  const [input, output] = [element("input", { type: "range", max: stops.length - 1, ariaLabel: label }), element("output")];
  const show = (now) => (output.value = input.ariaValueText = isShare ? `${Number((now * 100).toFixed(4))}%` : String(now));
  input.value = stops.indexOf(value);
  input.oninput = () => {
    show(stops[input.value]);
    change(stops[input.value]);
    refreshSoon();
  };
  show(value);
  return element("label", { className: "slider", title: help }, label, output, input);
}

function toggle({ label, help }, checked, change) {
  const input = element("input", { type: "checkbox", checked });
  input.onchange = () => {
    change(input.checked);
    refresh();
  };
  return element("label", { className: "row", title: help }, input, label);
}

function showControls() {
  const controls = look.controls.map((each) =>
    (each.stops ? slider : toggle)(each, look.values[each.member], (value) => (look.values[each.member] = value)),
  );
  if (look.floorCount > 1) {
    const stops = Array.from({ length: look.floorCount }, (_, above) => above + 1);
    controls.unshift(slider({ label: "Floor", stops }, look.floor, (floor) => (look.floor = floor)));
  }
  part("controls").replaceChildren(...controls);
  part("seed").value = look.seed;
}

function choose(chosen) {
  look = chosen;
  for (const each of looks) each.tab.ariaCurrent = String(each === look);
  part("name").textContent = look.sent.name;
  part("link").textContent = `?${look.sent.link}`;
  part("source").hidden = !look.sent.link;
  part("seeds").hidden = part("reset").hidden = !look.Port;
  showControls();
  refresh();
}

function onClick(id, change) {
  part(id).onclick = () => {
    change();
    showControls();
    refresh();
  };
}

onClick("previous", () => look.stepSeed(-1));
onClick("next", () => look.stepSeed(1));
onClick("random", () => (look.seed = String(Math.floor(Math.random() * 1e6))));
onClick("reset", () => look.reset());
onClick("mode", () => {
  setPlaying(!play);
  // On a phone the button lies under the map, which may have scrolled away.
  if (play) part("stage").scrollIntoView({ block: "nearest" });
});
part("seed").oninput = () => {
  look.seed = part("seed").value.trim() || look.seed;
  refreshSoon();
};
part("seed").onblur = () => (part("seed").value = look.seed);
part("panel").onsubmit = (event) => event.preventDefault();
addEventListener("resize", refreshSoon);

for (const each of looks) {
  const caption = element("span", { textContent: each.sent.name });
  each.tab = element("button", { title: each.sent.name, onclick: () => choose(each) }, element("canvas"), caption);
}
part("looks").append(...looks.map(({ tab }) => tab));
part("looks").hidden = looks.length < 2;
choose(looks[0]);
// The other looks are made one by one, so that the first can be seen and used meanwhile.
for (const each of looks.slice(1)) setTimeout(() => showThumbnail(each));
