// Reads Streamlit's sliders while they move. The server hears of a value only on release.

const keyOf = (target) =>
  target.closest?.(".stElementContainer:has(.stSlider)")?.className.match(/st-key-(\S+)/)?.[1];

export class Sliders {
  moved = new Map(); // the input of each slider that the visitor has moved, as it stood, by its key
  inUse = null; // the key of the slider that was last pressed, until something else is
  isHeld = false;

  constructor(onChange) {
    const on = (name, listener) => addEventListener(name, (event) => (listener(event), onChange()), true);
    on("pointerdown", ({ target }) => {
      this.inUse = keyOf(target);
      this.isHeld = Boolean(this.inUse);
    });
    on("keydown", ({ target }) => (this.inUse = keyOf(target)));
    on("popstate", () => (this.inUse = null));
    for (const name of ["pointerup", "pointercancel"]) on(name, () => (this.isHeld = false));
    new MutationObserver((changes) => {
      for (const { target } of changes) this.note(target);
      onChange();
    }).observe(document.body, { subtree: true, attributeFilter: ["aria-valuetext"] });
  }

  // A slider that moves while it is not in use has been set by the server, as on Undo.
  note(input) {
    const key = keyOf(input);
    if (key && key === this.inUse) this.moved.set(key, { value: input.value, text: input.ariaValueText });
    else this.moved.delete(key);
  }

  // A slider with stops holds the place of its stop, and has the value as its text.
  valueOf(key, hasStops) {
    const { value, text } = this.moved.get(key);
    return Number(Number(hasStops ? text : value).toFixed(6));
  }

  // The server has this slider's value. One that is in use is still followed, since an answer to one
  // of its earlier values may be on its way.
  settle(key) {
    if (key !== this.inUse) this.moved.delete(key);
  }
}
