// The parents of a proposed concept: those proposed, the runners-up, and any other that the reviewer finds.
import { conceptPicker, distinctLabels } from "../frame/concepts.js";
import { checkbox, field } from "../frame/forms.js";
import { element } from "../frame/parts.js";

/** It writes into `edit.parents`. `labels` names those by URI, and each of `offered` has a reason. */
export function parentFields(edit, labels, offered) {
  const proposed = (edit.parents ?? []).map((uri) => [uri, { uri, label: labels.get(uri) ?? uri }]);
  const known = new Map([...proposed, ...offered.map((parent) => [parent.uri, parent])]);
  const chosen = new Set(edit.parents);
  const list = element("div", { className: "ticks" });

  function choose(uri, ticked) {
    chosen[ticked ? "add" : "delete"](uri);
    edit.parents = [...chosen];
  }
  function draw() {
    const labelOf = distinctLabels(known.values());
    const tick = ({ uri, reason }) => {
      const text = element("span", {}, labelOf(known.get(uri)), reason && element("small", {}, reason));
      return checkbox("parent", text, chosen.has(uri), (ticked) => choose(uri, ticked));
    };
    list.replaceChildren(...[...known.values()].map(tick));
  }
  function onPick({ uri, label, qualifier }) {
    if (!known.has(uri)) known.set(uri, { uri, label, qualifier });
    choose(uri, true);
    draw();
  }
  draw();
  return [
    element("fieldset", { className: "parents" }, element("legend", {}, "Parents"), list),
    field("Another parent", conceptPicker({ label: "Another parent", onPick }), "With no parent ticked, it becomes a top concept."),
  ];
}
