// A treemap that answers to the pointer and the keyboard.
import { figuresOf } from "./details.js";
import { element } from "./dom.js";
import { paint } from "./paint.js";
import { neighbour, stepsTo, tileAt, visibleTiles } from "./tiles.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Treemap {
  #view = {};
  #tiles = [];
  #pointed;
  #drawnFor;

  /** `onOpen` gets the nodes from the one in view down to the chosen one. `onLeave` means "up". */
  constructor(container, map, { onOpen, onLeave, signal }) {
    this.map = map;
    this.container = container;
    const ariaLabel = "Treemap. Arrow keys move, Enter opens, Escape goes up.";
    this.canvas = element("canvas", { tabIndex: 0, role: "application", ariaLabel });
    this.cursor = element("div", { className: "cursor", hidden: true });
    this.tooltip = element("div", { className: "tooltip", role: "status", hidden: true });
    container.append(this.canvas, this.cursor, this.tooltip);

    const under = (event) => tileAt(this.#tiles, event.offsetX, event.offsetY);
    const open = (tile) => tile && onOpen(stepsTo(tile));
    this.canvas.onpointermove = (event) => this.#point(under(event), event.offsetX, event.offsetY);
    this.canvas.onpointerleave = this.canvas.onblur = () => this.#point();
    this.canvas.onclick = (event) => open(under(event));
    this.canvas.onkeydown = (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in ARROWS) this.#move(ARROWS[event.key]);
      else if (event.key === "Enter" || event.key === " ") open(this.#pointed);
      else if (event.key === "Escape" || event.key === "Backspace") onLeave();
      else return;
      event.preventDefault();
    };
    const refit = () => this.#drawnFor && this.#drawnFor !== this.#size() && this.show();
    new ResizeObserver(refit).observe(container);
    addEventListener("resize", refit, { signal }); // Also fires when the pixel ratio changes.
    const repaint = () => this.#drawnFor && this.show();
    matchMedia("screen and (prefers-color-scheme: dark)").addEventListener("change", repaint, { signal });
  }

  /** Draws again, with any of `node`, `selected` and `hatched` changed. */
  show(changes = {}) {
    const view = Object.assign(this.#view, changes);
    const { clientWidth, clientHeight } = this.container;
    this.#drawnFor = this.#size();
    this.#tiles = visibleTiles(this.map, view.node, clientWidth, clientHeight);
    paint(this.canvas, this.map, this.#tiles, view);
    this.#point();
  }

  #size() {
    return `${this.container.clientWidth} ${this.container.clientHeight} ${devicePixelRatio}`;
  }

  #move(direction) {
    const tiles = this.#tiles;
    const selected = tiles.find((tile) => tile.level === 1 && tile.node === this.#view.selected);
    const from = this.#pointed?.level ? this.#pointed : selected;
    const tile = from ? neighbour(tiles, from, direction) : tiles[1];
    if (tile) this.#point(tile, tile.x + tile.width / 2, tile.y + tile.height / 2);
  }

  #point(tile, x, y) {
    const { map, canvas, cursor, tooltip } = this;
    cursor.hidden = tooltip.hidden = !tile;
    if (tile && tile !== this.#pointed) {
      place(cursor, { left: tile.x, top: tile.y, width: tile.width, height: tile.height });
      tooltip.replaceChildren(
        element("small", {}, stepsTo(tile).slice(0, -1).map((n) => map.labels[n]).join(" › ")),
        element("b", {}, map.labels[tile.node]),
        figuresOf(map, tile.node),
      );
    }
    this.#pointed = tile;
    if (!tile) return;
    const beside = (at, size, room) => Math.max(0, at + 16 + size > room ? at - 16 - size : at + 16);
    place(tooltip, {
      left: beside(x, tooltip.offsetWidth, canvas.clientWidth),
      top: beside(y, tooltip.offsetHeight, canvas.clientHeight),
    });
  }
}

function place(target, pixels) {
  for (const [name, value] of Object.entries(pixels)) target.style[name] = `${value}px`;
}
