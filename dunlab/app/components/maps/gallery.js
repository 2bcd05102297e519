// Cards of small maps. Every string is set as text, never as markup.

import { send as sendEvent } from "../../state/events.js";
import { element } from "../../../formats/web/common.js";

function figure(side, send) {
  const open = element("button", { className: "open", onclick: () => send("open", side) });
  open.append(element("img", { className: "dunlab-thumbnail" }));
  const star = element("button", { className: "star" });
  star.onclick = () => send(star.ariaPressed === "true" ? "remove" : "keep", side);
  return element("figure", {}, open, element("figcaption", {}, element("span", { className: "words" }), star));
}

function fillFigure(whole, card, side) {
  const { picture, caption, warning, isKept } = card.maps[side];
  const letter = card.maps.length > 1 ? "AB"[side] : "";
  const title = letter ? `${card.title}, settings ${letter}` : card.title;
  const [image, words, star] = whole.querySelectorAll("img, .words, .star");
  if (image.getAttribute("src") !== picture) image.src = picture;
  image.alt = `Open ${title}`;
  const parts = [
    letter && element("b", { className: "side", textContent: letter }),
    caption,
    warning && element("span", { className: "warning", textContent: "warning", title: warning }),
  ];
  words.replaceChildren(...parts.filter(Boolean));
  Object.assign(star, {
    textContent: isKept ? "★ Kept" : "☆ Keep",
    title: isKept ? "Stop keeping this look" : "Keep this look, with all its settings",
    ariaLabel: `Keep ${title}`,
    ariaPressed: String(isKept),
    hidden: card.canRename,
  });
}

function article(card, send, longestName) {
  const title = element(card.canRename ? "input" : "span", { className: "title" });
  if (card.canRename) {
    Object.assign(title, { maxLength: longestName, ariaLabel: "Name of this look", title: "Rename" });
    title.onchange = () => (title.value.trim() ? send("rename", title.value) : (title.value = title.defaultValue));
  }
  const buttons = card.buttons.map(({ label }) =>
    element("button", { textContent: label, onclick: () => send("press", label) }),
  );
  const bar = element("div", { className: "buttons" }, ...buttons);
  const maps = element("div", { className: "maps" }, ...card.maps.map((_, side) => figure(side, send)));
  // One button fits beside the title.
  const [above, below] = buttons.length === 1 ? [[bar], []] : [[], [bar]];
  return element("article", {}, element("header", {}, title, ...above), maps, element("p", {}), ...below);
}

function fillArticle(whole, card) {
  const title = whole.querySelector(".title");
  if (!card.canRename) Object.assign(title, { textContent: card.title, title: card.title });
  else if (title.defaultValue !== card.title) title.value = title.defaultValue = card.title;
  whole.querySelector("p").textContent = card.note;
  whole.querySelectorAll("figure").forEach((each, side) => fillFigure(each, card, side));
  whole.querySelectorAll(".buttons button").forEach((button, at) => {
    const { name, hint, isOn } = card.buttons[at];
    Object.assign(button, { ariaLabel: name, title: hint, ariaPressed: isOn === null ? null : String(isOn) });
  });
}

function fillFooter(footer, { legend, hint }) {
  const shown = JSON.stringify([legend, hint]);
  if (footer.shown === shown) return;
  const entries = legend.map(([label, src]) => element("span", {}, element("img", { src, alt: "" }), label));
  Object.assign(footer, { shown }).replaceChildren(...entries, element("span", { className: "hint" }, hint));
}

// Cards that stay keep their elements, or a slider would wait for new ones and typing would be lost.
function placeArticles(gallery, data) {
  const root = gallery.getRootNode();
  const controls = () => [...gallery.querySelectorAll("button, input")];
  const [focused, place] = [root.activeElement, controls().indexOf(root.activeElement)];
  const old = [...gallery.querySelectorAll("article")];
  const articles = data.cards.map((card) => {
    const shape = JSON.stringify([card.key, card.maps.length, card.buttons.map(({ label }) => label)]);
    const send = (verb, value) => sendEvent(gallery.eventName, { card: card.key, verb, value });
    return old.find((each) => each.shape === shape) ?? Object.assign(article(card, send, data.longestName), { shape });
  });
  if (articles.length !== old.length || articles.some((each, at) => each !== old[at])) {
    gallery.replaceChildren(...articles, gallery.querySelector("footer"));
    (focused?.isConnected ? focused : controls()[place])?.focus({ preventScroll: true });
  }
  return articles;
}

export default function ({ data, parentElement }) {
  const gallery =
    parentElement.querySelector(".gallery") ??
    parentElement.appendChild(element("div", { className: "gallery" }, element("footer", {})));
  gallery.eventName = data.eventName;
  gallery.classList.toggle("pairs", data.cards.some((card) => card.maps.length > 1));
  gallery.classList.toggle("few", [1, 2, 4].includes(data.cards.length) && !data.isCompact);
  gallery.classList.toggle("many", data.cards.length > 9);
  gallery.classList.toggle("compact", data.isCompact);
  placeArticles(gallery, data).forEach((whole, at) => fillArticle(whole, data.cards[at]));
  fillFooter(gallery.querySelector("footer"), data);
}
