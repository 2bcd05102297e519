// A picture with one pixel a tile, which reports the tile that is clicked.

import { send } from "../../state/events.js";

export default function ({ data, parentElement }) {
  const picture =
    parentElement.querySelector("img") ?? parentElement.appendChild(document.createElement("img"));
  picture.className = "dunlab-picker";
  picture.alt = "The map's tiles. Those chosen as floor are pale.";
  picture.onload = () => {
    picture.style.setProperty("--shape", picture.naturalWidth / picture.naturalHeight);
  };
  picture.src = data.picture;
  picture.onclick = (event) => {
    const box = picture.getBoundingClientRect();
    send("floor tile", [
      Math.floor(((event.clientX - box.left) / box.width) * picture.naturalWidth),
      Math.floor(((event.clientY - box.top) / box.height) * picture.naturalHeight),
    ]);
  };
}
