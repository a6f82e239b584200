// A field that completes a concept's label.
import { element } from "./dom.js";

/** `find` gives the concepts for a text, or a promise of them. `describe` shows one of those found. */
export function attachFinder(container, { find, describe, onChoose }) {
  const input = container.querySelector("input");
  const list = container.querySelector("[role=listbox]");
  let found = [];
  let active = 0;
  let finding;

  function offer(open) {
    list.hidden = !open;
    input.ariaExpanded = open;
    input.setAttribute("aria-activedescendant", open && found.length ? `${list.id}-${active}` : "");
    const options = found.map((concept, i) =>
      element(
        "div",
        { id: `${list.id}-${i}`, role: "option", ariaSelected: i === active, onclick: () => choose(i) },
        describe(concept, found),
      ),
    );
    list.replaceChildren(...(found.length ? options : ["No concept has such a label."]));
  }

  function choose(i) {
    input.value = "";
    offer(false);
    onChoose(found[i]);
  }

  async function look(query) {
    const concepts = query ? await find(query) : [];
    if (query !== input.value.trim()) return;
    [found, active] = [concepts, 0];
    offer(Boolean(query) && document.activeElement === input);
  }

  input.oninput = input.onfocus = () => (finding = look(input.value.trim()));
  input.onblur = () => offer(false);
  list.onmousedown = (event) => event.preventDefault(); // Keeps the focus until the click.
  list.onclick = (event) => event.preventDefault(); // A label around it would take the click.
  input.onkeydown = async (event) => {
    if (event.key === "Enter") {
      event.preventDefault();
      await finding;
    }
    if (list.hidden || !found.length) return;
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (event.key === "Enter") choose(active);
    if (!step) return;
    event.preventDefault();
    active = (active + step) % found.length;
    offer(true);
  };
}
