// Cards of small maps. Every string is set as text, never as markup.

const HINT = "○ start  ◇ exit  ·  Click a map to open it in the playground.";

function element(tag, className, properties = {}) {
  return Object.assign(document.createElement(tag), { className, ...properties });
}

function figure(card, side, open) {
  const name = card.maps.length > 1 ? "AB"[side] : "";
  const title = name ? `${card.title}, settings ${name}` : card.title;
  const button = element("button", "open", { title: "Open in the playground", onclick: open });
  button.append(element("img", "dunlab-thumbnail", { alt: `Open ${title}` }));
  const whole = element("figure", "", { name });
  whole.append(button, element("figcaption", ""));
  return whole;
}

function fill(whole, { picture, caption, warning }) {
  const [image, words] = whole.querySelectorAll("img, figcaption");
  if (image.getAttribute("src") !== picture) image.src = picture;
  const parts = [
    whole.name && element("b", "side", { textContent: whole.name }),
    caption,
    warning && element("span", "warning", { textContent: "warning", title: warning }),
  ];
  words.replaceChildren(...parts.filter(Boolean));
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

function blankGallery({ cards, canPin }) {
  const gallery = element("div", "gallery");
  gallery.classList.toggle("pairs", cards.some((card) => card.maps.length > 1));
  gallery.classList.toggle("few", cards.length <= 4);
  gallery.classList.toggle("many", cards.length > 9);

  cards.forEach((card, row) => {
    const header = element("header", "");
    header.append(element("span", "title", { textContent: card.title, title: card.title }));
    if (canPin) header.append(pinButton(card, () => gallery.send("pin", [row, 0])));
    const maps = element("div", "maps");
    card.maps.forEach((_, side) => {
      maps.append(figure(card, side, () => gallery.send("open", [row, side])));
    });
    const article = element("article", card.pinned ? "pinned" : "");
    article.append(header, maps);
    if (card.note) article.append(element("p", "", { textContent: card.note }));
    gallery.append(article);
  });

  gallery.append(element("footer", "", { textContent: HINT }));
  return gallery;
}

export default function ({ data, parentElement, setTriggerValue }) {
  // A slider changes only the maps, so the cards stay: making them anew would hold the maps up.
  const shape = JSON.stringify([data.canPin, data.cards.map((card) => ({ ...card, maps: card.maps.length }))]);
  let gallery = parentElement.querySelector(".gallery");
  if (gallery?.shape !== shape) {
    const buttons = () => [...parentElement.querySelectorAll("button")];
    const focused = buttons().indexOf(parentElement.activeElement);
    gallery?.remove();
    gallery = parentElement.appendChild(Object.assign(blankGallery(data), { shape }));
    buttons()[focused]?.focus({ preventScroll: true });
  }
  gallery.send = setTriggerValue;
  const maps = data.cards.flatMap((card) => card.maps);
  gallery.querySelectorAll("figure").forEach((whole, at) => fill(whole, maps[at]));
}
