// A text with its concepts marked, and their list beside it.
import { conceptLink } from "../frame/concepts.js";
import { card, element, formatPercent } from "../frame/parts.js";

/**
 * The text as pieces, of which those within a span [start, end, owner] are made by `mark(text, owners)`.
 * Spans may overlap. They count code points, where a JavaScript string counts UTF-16 units.
 */
export function pieces(text, spans, mark = (part) => element("mark", {}, part)) {
  const characters = Array.from(text);
  const edges = spans
    .flatMap((span) => [
      [span[0], span, true],
      [span[1], span, false],
    ])
    .sort(([a], [b]) => a - b);
  const [made, open] = [[], new Set()];
  let from = 0;
  for (const [to, span, starts] of [...edges, [characters.length]]) {
    const part = characters.slice(from, to).join("");
    if (part)
      made.push(
        open.size
          ? mark(
              part,
              [...open].map(([, , owner]) => owner),
            )
          : part,
      );
    open[starts ? "add" : "delete"](span);
    from = to;
  }
  return made;
}

/** Gives the text and the list. Pointing at a concept in either shows it in both. */
export function marked(text, concepts, { scored = true } = {}) {
  const partsOf = new Map(concepts.map((concept) => [concept, []]));
  function joining(made, owners) {
    const light = (on) => () =>
      owners.flatMap((owner) => partsOf.get(owner)).forEach((part) => part.classList.toggle("lit", on));
    for (const owner of owners) partsOf.get(owner).push(made);
    for (const [type, on] of Object.entries({
      pointerenter: true,
      pointerleave: false,
      focusin: true,
      focusout: false,
    }))
      made.addEventListener(type, light(on));
    return made;
  }
  const mark = (part, owners) =>
    joining(element("mark", { title: owners.map(({ label }) => label).join("; ") }, part), owners);
  const spans = concepts.flatMap((concept) => concept.matches.map(({ start, end }) => [start, end, concept]));

  function item(concept) {
    const words = [...new Set(concept.matches.map((match) => `“${match.text}”`))].slice(0, 5).join(", ");
    const score =
      scored &&
      element("meter", { value: concept.score, ariaLabel: "Score", title: `Score ${formatPercent(concept.score)}` });
    const source = words || (scored && "from the text as a whole");
    return joining(element("li", {}, conceptLink(concept), score, source && element("small", {}, source)), [concept]);
  }
  const none = element("p", { className: "muted" }, "No concept of the thesaurus was found in this text.");
  return {
    text: element("div", { className: "text", dir: "auto" }, pieces(text, spans, mark)),
    list: concepts.length ? element("ol", { className: "concepts", ariaLabel: "Concepts" }, concepts.map(item)) : none,
  };
}

export function sideBySide(main, ...aside) {
  return element("div", { className: "beside" }, card(null, ...main), card(...aside));
}
