// The proposals and what was decided on each. They are kept for as long as the browser's tab is.
import { context } from "../frame/context.js";

const keyOf = () => `skoscope-advice ${JSON.stringify([context.me.name, context.thesaurus, context.corpus])}`;

export class Queue {
  #key;

  /** A state is "open", "accepted", "dismissed" or "saved". `revision` is the last that the queue knows of. */
  constructor(
    { advised, states = advised.proposals.map(() => "open"), revision = advised.revision, saved = null },
    key = keyOf(),
  ) {
    this.#key = key;
    Object.assign(this, { advised, states, revision, saved });
  }

  static kept(key = keyOf()) {
    const text = sessionStorage.getItem(key);
    return text && new Queue(JSON.parse(text), key);
  }

  /** What is kept now, which a later page may have changed or replaced. */
  get latest() {
    return Queue.kept(this.#key);
  }

  keep() {
    sessionStorage.setItem(this.#key, JSON.stringify(this));
  }

  /** The positions of the proposals in a state. */
  that(state) {
    return [...this.states.keys()].filter((at) => this.states[at] === state);
  }

  put(positions, state) {
    for (const at of positions) this.states[at] = state;
    this.keep();
  }

  /** The next open proposal after this one, or else the first. */
  openAfter(position) {
    const open = this.that("open");
    return open.find((at) => at > position) ?? open[0];
  }

  get edits() {
    return this.that("accepted").flatMap((at) => this.advised.proposals[at].edits);
  }

  /** `revision` is the latest afterwards. It is still `before` if the edits changed nothing. */
  noteSaved(positions, before, revision) {
    Object.assign(this, { revision, saved: revision === before ? null : { positions, revision } });
    this.put(positions, "saved");
  }

  noteUndone(undone, revision) {
    if (this.saved?.revision !== undone) return;
    const { positions } = this.saved;
    Object.assign(this, { revision, saved: null });
    this.put(positions, "accepted");
  }
}
