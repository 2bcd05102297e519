// Play in the app. `play_data` in play.py says what it is given.

import { send } from "../../state/events.js";
import { loadArt, loadMap, playable } from "../../../formats/web/play/level.js";
import { Play } from "../../../formats/web/play/view.js";

async function levelFrom({ map, art, settings, id, next }) {
  return { ...playable(await loadMap(map, art), await loadArt(art), settings), id, next };
}

// Streamlit calls this again on a rerun, which must not disturb the walk.
export default function ({ data, parentElement }) {
  const play = (parentElement.play ??= new Play(parentElement));
  const text = new TextDecoder().decode(data);
  play.goOn = () => send("next level");
  if (text === parentElement.wanted) return;
  parentElement.wanted = text;
  const sent = JSON.parse(text);
  play.reserveRoom({ ...sent.map, ...sent.art });
  levelFrom(sent).then((level) => text === parentElement.wanted && play.open(level));
}
