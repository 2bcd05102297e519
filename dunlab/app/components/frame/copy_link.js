// Copies the link that the server gives when asked, which is after it has had any text just typed.

import { acknowledge, send } from "../../state/events.js";

const LABEL = "Copy link";

// The app's own address, also when another page shows it in a frame. Community Cloud always does
// that, from a path of its own under the app's public one.
const appAddress = () => location.origin + location.pathname.replace(/\/~\/\+\/?$/, "/");

export default function ({ data, parentElement }) {
  const button =
    parentElement.querySelector("button") ??
    parentElement.appendChild(document.createElement("button"));
  button.textContent ||= LABEL;
  button.setAttribute("aria-live", "polite");
  if (acknowledge(data.heard) >= button.asked?.number) button.asked.answer(data.query);

  function ask() {
    const line = document.querySelector("[data-test-connection-state]")?.dataset.testConnectionState;
    if (line && line !== "CONNECTED") return Promise.resolve(location.search.slice(1));
    return new Promise((answer) => (button.asked = { number: send("copy link"), answer }));
  }

  button.onclick = async () => {
    clearTimeout(button.timer);
    button.textContent = "Copying…";
    const link = ask().then((query) => query && `${appAddress()}?${query}`);
    let outcome = "Copied";
    try {
      // Safari opens the clipboard only during the click, so it gets a promise of the text.
      const text = link.then((text) => (text ? new Blob([text], { type: "text/plain" }) : Promise.reject()));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    } catch {
      // Either the server had no link to give, and has said why, or the page is served over plain
      // HTTP, where browsers keep the clipboard from it.
      if (await link) prompt("Copy this link:", await link);
      outcome = (await link) ? LABEL : "Not copied";
    }
    button.textContent = outcome;
    button.timer = setTimeout(() => (button.textContent = LABEL), 1500);
  };
}
