// Cards of small maps. Every string is set as text, never as markup.

import { answerGlimpse } from "./common.js";

const HINT = "○ start  ◇ exit  ·  Click a map to open it in the playground.";

function element(tag, className, properties = {}) {
  return Object.assign(document.createElement(tag), { className, ...properties });
}

function figure(card, map, side, open) {
  const name = card.maps.length > 1 ? "AB"[side] : "";
  const title = name ? `${card.title}, settings ${name}` : card.title;
  const button = element("button", "open", { title: "Open in the playground", onclick: open });
  button.append(element("img", "dunlab-thumbnail", { src: map.picture, alt: `Open ${title}` }));
  const caption = element("figcaption", "");
  if (name) caption.append(element("b", "side", { textContent: name }));
  caption.append(map.caption);
  if (map.warning) {
    caption.append(element("span", "warning", { textContent: "warning", title: map.warning }));
  }
  const whole = element("figure", "");
  whole.append(button, caption);
  return whole;
}

function pinButton(card, pin) {
  const button = element("button", "pin", {
    textContent: card.pinned ? "★ Pinned" : "☆ Pin",
    title: "A pinned seed stays when the others are rerolled",
    onclick: pin,
  });
  button.setAttribute("aria-label", `Pin ${card.title}`);
  button.setAttribute("aria-pressed", card.pinned);
  return button;
}

export default function ({ data, parentElement, setTriggerValue }) {
  const buttons = () => [...parentElement.querySelectorAll("button")];
  const focused = buttons().indexOf(parentElement.activeElement);
  const gallery = element("div", "gallery");
  gallery.classList.toggle("pairs", data.cards.some((card) => card.maps.length > 1));
  gallery.classList.toggle("few", data.cards.length <= 4);
  gallery.classList.toggle("many", data.cards.length > 9);

  data.cards.forEach((card, row) => {
    const header = element("header", "");
    header.append(element("span", "title", { textContent: card.title, title: card.title }));
    if (data.canPin) header.append(pinButton(card, () => setTriggerValue("pin", [row, 0])));
    const maps = element("div", "maps");
    card.maps.forEach((map, side) => {
      maps.append(figure(card, map, side, () => setTriggerValue("open", [row, side])));
    });
    const article = element("article", card.pinned ? "pinned" : "");
    article.append(header, maps);
    if (card.note) article.append(element("p", "", { textContent: card.note }));
    gallery.append(article);
  });

  gallery.append(element("footer", "", { textContent: HINT }));

  parentElement.querySelector(".gallery")?.remove();
  parentElement.append(gallery);
  buttons()[focused]?.focus({ preventScroll: true });
  answerGlimpse(data.glimpse, gallery, "img", setTriggerValue);
}
