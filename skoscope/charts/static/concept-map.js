// The data of a treemap, as map_data.py writes it. A node is a number, and a path is a list of
// nodes from the root down.

export class ConceptMap {
  constructor(data) {
    Object.assign(this, data);
    this.offsets = [0];
    for (const count of data.childCounts) this.offsets.push(this.offsets.at(-1) + count);

    const text = atob(data.boxes);
    this.boxes = new Float32Array(text.length / 2);
    for (let i = 0; i < this.boxes.length; i++) {
      this.boxes[i] = (text.charCodeAt(2 * i) | (text.charCodeAt(2 * i + 1) << 8)) / 0xffff;
    }

    // Breadth first, so that each node's first parent is on a shortest way to the root.
    this.parents = data.labels.map(() => []);
    const queue = [this.root];
    for (const parent of queue) {
      for (const child of this.childrenOf(parent)) {
        if (this.parents[child].push(parent) === 1) queue.push(child);
      }
    }
  }

  /** The largest first. */
  childrenOf(node) {
    return this.children.slice(this.offsets[node], this.offsets[node + 1]);
  }

  /** By notation, then by label, as every list shows concepts. */
  inOrder(nodes) {
    return [...nodes].sort((one, other) => this.ranks[one] - this.ranks[other]);
  }

  /** Null for a virtual root. */
  uri(node) {
    return this.names[node] === null ? null : this.namespace + this.names[node];
  }

  /** -1 for a URI that is not on the map. */
  nodeOf(uri) {
    return uri?.startsWith(this.namespace) ? this.names.indexOf(uri.slice(this.namespace.length)) : -1;
  }

  fill(node) {
    return this.fills[this.shades[node]];
  }

  ink(node) {
    return this.inks[this.shades[node]];
  }

  /** A shortest path to the node. */
  pathTo(node) {
    const path = [node];
    while (path.at(-1) !== this.root) path.push(this.parents[path.at(-1)][0]);
    return path.reverse();
  }

  isPath(nodes) {
    return nodes.every((node, i) =>
      i ? this.parents[node]?.includes(nodes[i - 1]) : node === this.root,
    );
  }

  /** The node's children, each with its part of a rectangle. */
  divide(node, { x, y, width, height }) {
    const upright = height > width ? 1 : 0;
    const ratio = upright ? height / width : width / height;
    const misfits = this.shapes.map((shape) => Math.abs(Math.log(shape / ratio)));
    const shape = misfits.indexOf(Math.min(...misfits));
    return this.childrenOf(node).map((child, i) => {
      const at = 4 * (shape * this.children.length + this.offsets[node] + i);
      const left = this.boxes[at + upright];
      const top = this.boxes[at + 1 - upright];
      return {
        node: child,
        x: x + left * width,
        y: y + top * height,
        width: (this.boxes[at + 2 + upright] - left) * width,
        height: (this.boxes[at + 3 - upright] - top) * height,
      };
    });
  }
}
