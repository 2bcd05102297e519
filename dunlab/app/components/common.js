// What the components that show maps share.

export * from "../../formats/web/common.js";

// Undoes `packed` in packing.py, and gives an ArrayBuffer.
export async function unpacked(text) {
  const { body } = await fetch(`data:application/octet-stream;base64,${text}`);
  return new Response(body.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}
