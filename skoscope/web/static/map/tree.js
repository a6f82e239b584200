// The hierarchy as a tree, which opens along the way to the map's selection.
import { swatch } from "../charts/details.js";
import { element, formatNumber } from "../charts/dom.js";

const AT_ONCE = 200;

/** A row is a path, since a concept with two parents has two rows. */
const keyOf = (path) => path.join();

export class Tree {
  #open = new Set();
  /** How many children a row lists, where that is more than at first. */
  #listed = new Map();
  #rows = [];
  #selected;

  constructor(container, map, onChoose) {
    Object.assign(this, { map, onChoose });
    this.list = element("div", {
      role: "tree",
      ariaLabel: "Concepts",
      onkeydown: (event) => this.#press(event),
    });
    container.append(element("header", {}, element("h2", {}, "Tree")), this.list);
  }

  follow({ path, selected }) {
    const way = path.at(-1) === selected ? path : this.#wayTo(path, selected);
    this.#open = new Set(way.map((_, i) => keyOf(way.slice(0, i + 1))));
    this.#selected = way;
    this.#draw(way);
    const row = this.list.querySelector("[aria-selected=true]");
    if (row)
      requestAnimationFrame(
        () => (this.list.scrollTop = row.offsetTop - this.list.clientHeight / 3),
      );
  }

  /** Through the node in view, if the selection lies below it. */
  #wayTo(path, selected) {
    const ways = new Map([[selected, [selected]]]);
    for (const [node, way] of ways) {
      if (node === path.at(-1)) return [...path.slice(0, -1), ...way];
      for (const parent of this.map.parents[node])
        if (!ways.has(parent)) ways.set(parent, [parent, ...way]);
    }
    return this.map.pathTo(selected);
  }

  #visible() {
    const [rows, waiting] = [[], [{ path: [this.map.root] }]];
    while (waiting.length) {
      const row = waiting.pop();
      const { path, more } = row;
      rows.push(row);
      if (more || !this.#open.has(keyOf(path))) continue;
      const children = this.map.inOrder(this.map.childrenOf(path.at(-1)));
      const most = this.#listed.get(keyOf(path)) ?? AT_ONCE;
      const listed = children.filter(
        (child, i) => i < most || child === this.#selected[path.length],
      );
      if (listed.length < children.length)
        waiting.push({ path, more: children.length - listed.length });
      waiting.push(...listed.reverse().map((child) => ({ path: [...path, child] })));
    }
    return rows;
  }

  #draw(current) {
    const focused = this.list.contains(document.activeElement);
    this.#rows = this.#visible();
    this.list.replaceChildren(...this.#rows.map((row) => this.#item(row)));
    this.#rest(
      Math.max(
        0,
        this.#rows.findIndex(({ path }) => keyOf(path) === keyOf(current)),
      ),
      focused,
    );
  }

  #item(row) {
    const { map } = this;
    const [node, key] = [row.path.at(-1), keyOf(row.path)];
    const level = row.path.length + Boolean(row.more);
    const item = element("div", { role: "treeitem", tabIndex: -1, ariaLevel: level });
    item.style.paddingLeft = `${Math.min(level - 1, 12) * 0.7}rem`;
    const twisty = element("i", { className: "twisty" });
    item.onclick = ({ target }) => (target === twisty ? this.#toggle(row.path) : this.#choose(row));
    if (row.more) item.append(twisty, element("small", {}, `${formatNumber(row.more)} more…`));
    else
      item.append(
        twisty,
        swatch(map, node),
        element("span", { title: map.labels[node] }, map.labels[node]),
      );
    item.ariaSelected = !row.more && key === keyOf(this.#selected);
    if (!row.more && map.childCounts[node]) item.ariaExpanded = this.#open.has(key);
    return item;
  }

  /** Makes a row the one that Tab reaches. */
  #rest(index, focus) {
    const item = this.list.children[index];
    if (!item) return;
    this.list.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    item.tabIndex = 0;
    if (focus) item.focus();
  }

  #toggle(path) {
    if (!this.#open.delete(keyOf(path))) this.#open.add(keyOf(path));
    this.#draw(path);
  }

  #choose({ path, more }) {
    if (!more) return this.onChoose(path);
    this.#listed.set(keyOf(path), (this.#listed.get(keyOf(path)) ?? AT_ONCE) + AT_ONCE);
    this.#draw(path);
  }

  #press(event) {
    const at = [...this.list.children].indexOf(event.target);
    const row = this.#rows[at];
    const expanded = event.target.ariaExpanded;
    const parent = this.#rows.findIndex(({ path }) => keyOf(path) === keyOf(row.path.slice(0, -1)));
    const action = {
      ArrowDown: () => this.#rest(at + 1, true),
      ArrowUp: () => this.#rest(at - 1, true),
      Home: () => this.#rest(0, true),
      End: () => this.#rest(this.#rows.length - 1, true),
      ArrowRight: () =>
        expanded === "false" ? this.#toggle(row.path) : expanded && this.#rest(at + 1, true),
      ArrowLeft: () => (expanded === "true" ? this.#toggle(row.path) : this.#rest(parent, true)),
      Enter: () => this.#choose(row),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}
