// Makes and paints the preview's maps, so that slow settings never hold the slider up.

import Painter from "../../../formats/web/painter.js";

const loaded = new Map(); // promises of ports and painters, by name

function load(supply) {
  if (typeof supply !== "string") return Painter.load(supply);
  return import(URL.createObjectURL(new Blob([supply], { type: "text/javascript" })));
}

async function levelOf({ port, members, seed, floor }) {
  const level = Object.assign(new (await loaded.get(port)).default(), members);
  if (floor) return level.makeFloor(floor, BigInt(seed));
  level.generate(BigInt(seed));
  return level;
}

const canvas = new OffscreenCanvas(1, 1);

async function pictureOf(map, { tileSizes, isGallery }) {
  const level = await levelOf(map);
  const [width, height] = [level.mapWidth, level.mapHeight];
  // Tiles get the size that the server will give them, so that its picture takes over unseen.
  const [tileSize] = tileSizes.find(([, most, longest]) => width * height <= most && Math.max(width, height) <= longest) ?? [1];
  const isRinged = isGallery || (tileSize > 1 && tileSize < 8);
  const settings = { ...map.settings, ...(map.floor > 1 ? {} : map.values) };
  (await loaded.get(map.art)).paint(canvas, level, { tileSize, isRinged, settings });
  const ends = level.entities.filter(({ kind }) => kind === "start" || kind === "exit");
  return {
    bitmap: canvas.transferToImageBitmap(),
    shape: { width, height, tileSize, ends: Object.fromEntries(ends.map(({ kind, x, y }) => [kind, [x, y]])) },
  };
}

onmessage = async ({ data: { supplies, maps, style } }) => {
  if (supplies) return Object.entries(supplies).forEach(([name, supply]) => loaded.set(name, load(supply)));
  const pictures = [];
  try {
    for (const map of maps) pictures.push(map && (await pictureOf(map, style)));
    postMessage(pictures, pictures.filter(Boolean).map(({ bitmap }) => bitmap));
  } catch (error) {
    console.warn("There is no preview of these settings.", error);
    postMessage([]);
  }
};
