// Play in the app. `play_data` in play.py says what it is given.

import { send } from "../../state/events.js";
import { element, unpacked } from "../common.js";
import { Play } from "../../../formats/web/play/view.js";

async function levelFrom(data) {
  const sheet = element("img", { src: data.sheet });
  const [planes] = await Promise.all([unpacked(data.planes), sheet.decode()]);
  const tiles = data.width * data.height;
  const plane = (index) => new Uint16Array(planes, 2 * tiles * index, tiles);
  return { ...data, sheet, floor: plane(0), pieceAt: plane(1), ground: plane(2), disguise: plane(3) };
}

// Streamlit calls this again on a rerun, which must not disturb the walk.
export default function ({ data, parentElement }) {
  const play = (parentElement.play ??= new Play(parentElement));
  const text = new TextDecoder().decode(data);
  play.goOn = () => send("next level");
  if (text === parentElement.wanted) return;
  parentElement.wanted = text;
  const sent = JSON.parse(text);
  play.reserveRoom(sent);
  levelFrom(sent).then((level) => text === parentElement.wanted && play.open(level));
}
