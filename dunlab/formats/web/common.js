// Small helpers that the web page and the app's components share.

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const icon = (path, name = "") =>
  `<svg class="${name}" viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Undoes `packed` in packing.py, and gives an ArrayBuffer.
export async function unpacked(text) {
  const { body } = await fetch(`data:application/octet-stream;base64,${text}`);
  return new Response(body.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}
