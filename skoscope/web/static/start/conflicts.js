// The conflicts between a new release and the edits made here, each with a choice.
import { counted, element } from "../frame/parts.js";

const SIDES = [
  ["local", "Keep my edit"],
  ["release", "Take the release’s"],
];

export class Conflicts {
  /** The side that the user chose for each conflict, by its id. */
  choose = {};
  panel = element("section", { className: "conflicts", ariaLabel: "Conflicts", hidden: true });
  #conflicts = [];
  #count = element("p", { className: "muted", role: "status" });

  /** `preferred()` is the side for those without a choice. `onSettled` is called when none is open. */
  constructor(preferred, onSettled) {
    Object.assign(this, { preferred, onSettled });
  }

  get open() {
    return this.#conflicts.filter(({ id }) => !this.#side(id));
  }

  /** Choices for conflicts that are gone are forgotten. */
  show(conflicts) {
    const focused = this.panel.contains(document.activeElement) && document.activeElement;
    const ids = new Set(conflicts.map(({ id }) => id));
    this.choose = Object.fromEntries(Object.entries(this.choose).filter(([id]) => ids.has(id)));
    this.#conflicts = conflicts;
    this.panel.hidden = !conflicts.length;
    this.panel.replaceChildren(
      element("h3", {}, `${counted(conflicts.length, "conflict")} with your edits`),
      this.#count,
      element("div", { className: "stack" }, conflicts.map((conflict) => this.#question(conflict))),
    );
    this.#recount();
    if (focused) this.panel.querySelector(`[name="${focused.name}"]:checked`)?.focus();
  }

  #side(id) {
    return this.choose[id] ?? this.preferred();
  }

  #recount() {
    const { length } = this.open;
    this.#count.textContent = length
      ? `Choose a side for each. Still open: ${length}.`
      : "Each has a side. Nothing is stored until you load the release.";
  }

  #question(conflict) {
    const { id, uri, label, about } = conflict;
    const answer = ([side, title]) => {
      const onchange = () => {
        this.choose[id] = side;
        this.#recount();
        if (!this.open.length) this.onSettled();
      };
      const checked = this.#side(id) === side;
      const changes = conflict[side].map((text) => element("span", {}, text));
      return element(
        "label",
        {},
        element("input", { type: "radio", name: `conflict-${id}`, checked, onchange }),
        element("b", {}, title),
        changes,
      );
    };
    return element(
      "fieldset",
      {},
      element("legend", { title: uri }, element("b", {}, label), `: ${about}`),
      SIDES.map(answer),
    );
  }
}
