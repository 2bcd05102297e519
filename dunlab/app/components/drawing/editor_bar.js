// The editor's tools, inks and commands. Every string is set as text.

import { element, icon } from "../../../formats/web/common.js";

const TOOLS = {
  brush: ["Brush", "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4"],
  rectangle: ["Rectangle", "M4 6h16v12H4z"],
  select: ["Select", "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11 4h2M11 20h2M4 11v2M20 11v2"],
  move: ["Move", "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3"],
};
const SIZES = [1, 2, 3, 5];
const GROUND = ".#?";
const SURFACES = "-=}_/|";
const ENDS = "<>";
const PAINTING = ["brush", "rectangle"];

// Each is the edit's name, its label and what it does. A subject has some for the whole, and some
// for a selected part.
const REROLL = ["reroll", "Reroll the rest", "Another seed. What is drawn stays."];
const GROW = ["grow", "More room", "Add empty tiles on every side."];
const CROP = ["crop", "Crop to this", "Drop all that is outside it."];
const VAULT = ["vault", "Make a vault", "A room that the seed places."];
const EXAMPLE = ["example", "Use as example", "Make maps with more of the same."];
const COMMANDS = {
  drawing: {
    whole: [["clear", "Clear", "Erase the whole drawing."], REROLL],
    part: [["keep", "Keep", "It becomes part of the drawing, and is there on every seed."], VAULT, EXAMPLE],
  },
  vaults: { whole: [GROW], part: [CROP, VAULT] },
  example: { whole: [GROW], part: [CROP, VAULT] },
};
const HINTS = {
  drawing: "What you draw is outlined, with rock hatched, and is there on every seed. The dim rest is generated.",
  vaults: "A vault is entered where its wall is open. The generator decides the chequered tiles.",
  example: "Each 3 × 3 patch of the map is a patch of the example. Chequered tiles are left out.",
};

const button = (properties, ...children) => element("button", { type: "button", ...properties }, ...children);
const group = (className, ariaLabel) => element("div", { className, role: "group", ariaLabel });

export class Bar {
  tool = "brush";
  glyph = ".";
  size = 1;

  constructor(root, { onCommand, onTool }) {
    Object.assign(this, { root, onCommand, onTool });
    this.groups = {
      tools: group("tools", "Tools"),
      ground: group("ground", "Ground"),
      whole: group("whole", "The whole"),
      pieces: group("pieces", "Pieces"),
      part: group("part", "The selected part"),
    };
    this.hint = element("p", { className: "hint" });
    this.sizeButton = button({ className: "size", title: "The brush's size, for floor, rock and erasing" });
    this.sizeButton.onclick = () => {
      this.choose({ size: SIZES[(SIZES.indexOf(this.size) + 1) % SIZES.length], tool: "brush" });
    };
    const tools = Object.entries(TOOLS).map(([tool, [label, path]]) => {
      const made = button({ ariaLabel: label, title: label, innerHTML: icon(path), value: tool });
      made.onclick = () => this.choose({ tool });
      made.append(element("span", {}, label));
      return made;
    });
    this.groups.tools.append(tools[0], this.sizeButton, ...tools.slice(1));
    root.append(...Object.values(this.groups), this.hint);
  }

  get paints() {
    return PAINTING.includes(this.tool);
  }

  // There is one start and one exit, whatever the tool.
  get isSingle() {
    return ENDS.includes(this.glyph);
  }

  get brushSize() {
    return this.tool === "brush" && (GROUND + SURFACES).includes(this.glyph) ? this.size : 1;
  }

  // An ink is its character, its label and its picture. `note` replaces the usual hint.
  show({ subject, inks, note }) {
    this.hint.textContent = note || HINTS[subject];
    const content = JSON.stringify([subject, inks]);
    if (content === this.content) return;
    const tool = subject === this.subject || this.paints ? this.tool : "brush";
    Object.assign(this, { content, subject, tool });
    const inkButton = ([glyph, label, src]) => {
      const onclick = () => this.choose({ glyph, tool: this.paints ? this.tool : "brush" });
      const properties = { ariaLabel: label, title: `${label}  ${glyph}`, value: glyph, onclick };
      return button(properties, element("img", { src, alt: "" }), element("span", {}, label));
    };
    const commandButton = ([value, label, title]) =>
      button({ value, title, onclick: () => this.onCommand(value) }, label);
    const { ground, pieces, whole, part } = this.groups;
    ground.replaceChildren(...inks.filter(([glyph]) => GROUND.includes(glyph)).map(inkButton));
    pieces.replaceChildren(...inks.filter(([glyph]) => !GROUND.includes(glyph)).map(inkButton));
    whole.replaceChildren(...COMMANDS[subject].whole.map(commandButton));
    part.replaceChildren(...COMMANDS[subject].part.map(commandButton), element("span", {}));
    this.choose(inks.some(([glyph]) => glyph === this.glyph) ? {} : { glyph: "." });
  }

  choose(choice) {
    Object.assign(this, choice);
    const { tools, ground, pieces, part } = this.groups;
    for (const each of tools.querySelectorAll("[value]")) each.ariaPressed = each.value === this.tool;
    for (const each of [...ground.children, ...pieces.children]) {
      each.ariaPressed = this.paints && each.value === this.glyph;
    }
    this.sizeButton.textContent = `${this.size}×${this.size}`;
    this.sizeButton.ariaLabel = `Brush size: ${this.size}`;
    part.hidden = this.tool !== "select";
    pieces.hidden = !part.hidden;
    this.onTool();
  }

  showSelection(box) {
    const { part } = this.groups;
    for (const each of part.querySelectorAll("button")) each.disabled = !box;
    part.lastChild.textContent = box ? `${box.width} × ${box.height} tiles` : "Drag over a part first.";
  }
}
