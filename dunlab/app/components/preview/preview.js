// While a slider's value differs from the server's, shows the maps for that value over the server's
// pictures. Those take over again once they are of the same values, and ready to be painted.

import { send } from "../../state/events.js";
import { Jobs } from "./jobs.js";
import { Sliders } from "./sliders.js";

const PICTURES = "img.dunlab-map, img.dunlab-thumbnail";

class Preview {
  data = null; // the server's, from preview.py
  sliders = new Sliders(() => this.update());
  jobs = new Jobs((pictures) => this.show(pictures));

  take(data) {
    this.data = data;
    this.targetKey = data?.target ?? this.targetKey;
    for (const [name, supply] of Object.entries(data?.supplies ?? {})) this.jobs.supplies.set(name, supply);
    if (data && !this.askForSupplies()) this.jobs.prepare(data.needs);
    this.update();
  }

  lacking() {
    return this.data.needs.filter((name) => !this.jobs.supplies.has(name));
  }

  askForSupplies() {
    const names = this.lacking();
    if (names.length) send("preview lacks", names);
    return names.length > 0;
  }

  // The viewer or the gallery.
  get target() {
    const host = [...document.querySelectorAll(`.st-key-${this.targetKey} *`)].find((each) => each.shadowRoot);
    return host?.shadowRoot.querySelector(".viewer, .gallery");
  }

  /** The values of one side's sliders, by setting and by the port's member, and whether its maps need a preview. */
  read({ sliders }) {
    const side = { values: {}, members: {}, isAhead: false };
    for (const [key, { name, member, served, hasStops }] of Object.entries(sliders)) {
      const value = this.sliders.moved.has(key) ? this.sliders.valueOf(key, hasStops) : served;
      if (value === served) this.sliders.settle(key);
      side.values[name] = side.members[member] = value;
      side.isAhead ||= value !== served || (this.sliders.isHeld && key === this.sliders.inUse);
    }
    return side;
  }

  job() {
    if (!this.data || this.lacking().length) return null;
    const sides = this.data.sides.map((side) => side && { port: side.port, ...this.read(side) });
    const maps = this.data.maps.map((map) => (sides[map.side]?.isAhead ? { ...map, ...sides[map.side] } : null));
    const style = { tileSizes: this.data.tileSizes, isGallery: !this.target?.viewer };
    return maps.some(Boolean) && this.target ? JSON.stringify({ maps, style }) : null;
  }

  update() {
    const job = this.job();
    if (job === this.jobs.wanted) return;
    this.jobs.want(job);
    if (job) this.mark("behind");
    else this.handOver();
  }

  // "behind" while the maps are of another value than the slider's, and "shown" once they match it.
  mark(stage) {
    for (const marked of [document.body, this.target].filter(Boolean)) {
      if (stage) marked.dataset.preview = stage;
      else delete marked.dataset.preview;
    }
  }

  async handOver() {
    const served = [...(this.target?.querySelectorAll(PICTURES) ?? [])];
    await Promise.allSettled(served.map((image) => image.decode()));
    if (!this.jobs.wanted) this.show([]);
  }

  /** Each picture's canvas follows the server's image, which the style sheet then hides. */
  show(pictures) {
    this.target?.querySelectorAll(PICTURES).forEach((image, at) => {
      let canvas = image.parentElement.querySelector("canvas.preview");
      if (!pictures[at]) return canvas?.remove();
      if (!canvas) image.after((canvas = Object.assign(document.createElement("canvas"), { className: "preview" })));
      const { bitmap } = pictures[at];
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
      canvas.getContext("bitmaprenderer").transferFromImageBitmap(bitmap);
    });
    this.target?.viewer?.preview(pictures[0]?.shape);
    this.mark(pictures.length ? "shown" : null);
  }
}

// There is one for the page, so that its worker and supplies outlast a change of view.
const preview = new Preview();

export default function ({ data, parentElement }) {
  preview.holder = parentElement;
  preview.take(JSON.parse(new TextDecoder().decode(data)));
  return () => preview.holder === parentElement && !parentElement.isConnected && preview.take(null);
}
