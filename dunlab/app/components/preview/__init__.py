"""While a slider moves, the browser makes and paints the maps itself, with the JavaScript port."""
