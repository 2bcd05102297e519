// Where each picture is in dunlab's tileset. A frame counts along the rows, from 0.

export const SHEET = new URL("./{{sheet}}", import.meta.url).href;
export const TILE_SIZE = {{tile}};

// Frames by the type of tile, and then by which of its neighbours are floor.
export const GROUND = {{ground}};

// Frames by surface, and then by the sides on which it has an edge.
export const SURFACES = {{surfaces}};

// By surface, 1 if it has an edge towards each surface in turn and, last, towards a solid tile.
export const HAS_EDGE = {{hasEdge}};

// For each kind, its frames by facing, look and lock.
export const PIECES = new Map({{pieces}});
