// Drawing tiles on a canvas.
import { inkOnDark, onDark } from "./shades.js";
import { HEADER } from "./tiles.js";

const GAPS = [0, 1.5];
const INSET = 4;
const LINE = 13;
const FEWEST_LETTERS = 5;

/** Draws at the screen's own resolution. With `hatched`, values above the middle get stripes. */
export function paint(canvas, map, tiles, { selected, hatched }) {
  const ratio = devicePixelRatio;
  canvas.width = Math.round(tiles[0].width * ratio);
  canvas.height = Math.round(tiles[0].height * ratio);
  const context = canvas.getContext("2d");
  canvas.style.width = `${canvas.width / ratio}px`;
  canvas.style.height = `${canvas.height / ratio}px`;
  context.scale(ratio, ratio);
  context.textBaseline = "middle";
  const { fontFamily: family, colorScheme } = getComputedStyle(canvas);
  const dark = colorScheme === "dark";
  const fillOf = (node) => (dark ? onDark(map.fill(node)) : map.fill(node));
  const inkOf = (node) => (dark ? inkOnDark(map.fill(node)) : map.ink(node));
  const edge = dark ? "#9aa5b5" : "#1c2533";
  const stripes = hatched && stripePattern(context, dark ? "#ffffff77" : "#00000055");
  const snap = (value) => Math.round(value * ratio) / ratio;

  for (const tile of tiles) {
    const roomy = Math.min(tile.width, tile.height) >= 6;
    const gap = roomy ? (GAPS[tile.level] ?? 0.5) : 0;
    const [x, y] = [snap(tile.x + gap), snap(tile.y + gap)];
    const width = snap(tile.x + tile.width - gap) - x;
    const height = snap(tile.y + tile.height - gap) - y;
    context.fillStyle = fillOf(tile.node);
    context.fillRect(x, y, width, height);
    if (stripes && map.shades[tile.node] > map.fills.length / 2 + 1) {
      context.fillStyle = stripes;
      context.fillRect(x, y, width, height);
    }
    if (roomy) {
      const line = Math.max(1, Math.floor(ratio * (tile.level === 1 ? 1 : 0.5))) / ratio;
      context.lineWidth = line;
      context.strokeStyle = edge + (tile.level === 1 ? "88" : "33");
      context.strokeRect(x + line / 2, y + line / 2, width - line, height - line);
    }
    if (Math.min(width, height) < LINE + INSET) continue;
    context.font = `${tile.level < 2 ? "600 12px" : "11px"} ${family}`;
    context.fillStyle = inkOf(tile.node);
    write(context, map.labels[tile.node], x, y, width, tile.open ? HEADER : height);
  }
  for (const tile of tiles) if (tile.level && tile.node === selected) ring(context, tile);
}

/** Across the tile, or upwards where only that shows the whole label. */
function write(context, label, x, y, width, height) {
  const linesIn = (long, deep) => wrap(context, label, long - 2 * INSET, (deep - INSET) / LINE);
  const whole = (lines) => lines.length && !lines.at(-1).endsWith("…");
  const across = linesIn(width, height);
  const upwards = height > width && !whole(across) ? linesIn(height, width) : [];
  const turned = whole(upwards);
  context.save();
  context.translate(x, turned ? y + height : y);
  if (turned) context.rotate(-Math.PI / 2);
  for (const [i, line] of (turned ? upwards : across).entries()) {
    context.fillText(line, INSET, HEADER / 2 + i * LINE);
  }
  context.restore();
}

/** Dark on white, so that it shows on any fill, and never too small to see. */
function ring(context, { x, y, width, height }) {
  const grow = Math.min(width, height) < 10 ? 5 : -1;
  for (const [colour, line] of [["#ffffff", 5], ["#111827", 2.5]]) {
    context.strokeStyle = colour;
    context.lineWidth = line;
    context.strokeRect(x - grow, y - grow, width + 2 * grow, height + 2 * grow);
  }
}

/** At most `room` lines. What does not fit ends in an ellipsis, and a mere stub is left out. */
function wrap(context, label, width, room) {
  const fits = (text) => context.measureText(text).width <= width;
  const words = label.slice(0, 200).split(/\s+/);
  const lines = [];
  while (words.length) {
    let line = words.shift();
    const last = lines.length + 2 > room;
    while (words.length && (last || fits(`${line} ${words[0]}`))) line += ` ${words.shift()}`;
    if (!fits(line)) {
      const letters = [...line].slice(0, (width / context.measureText(line).width) * line.length + 2);
      while (letters.length && !fits(`${letters.join("")}…`)) letters.pop();
      if (!lines.length && letters.length < FEWEST_LETTERS) return [];
      return [...lines, `${letters.join("").trimEnd()}…`];
    }
    lines.push(line);
  }
  return lines;
}

function stripePattern(context, colour) {
  const cell = new OffscreenCanvas(6, 6).getContext("2d");
  cell.fillStyle = colour;
  for (let i = 0; i < 6; i++) cell.fillRect(i, 5 - i, 1, 1);
  return context.createPattern(cell.canvas, "repeat");
}
