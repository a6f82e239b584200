// Links to concepts, and choosing one.
import { element } from "../charts/dom.js";
import { attachFinder } from "../charts/finder.js";
import { get, request } from "./api.js";
import { context, ofThesaurus } from "./context.js";
import { href } from "./router.js";

let pickers = 0;

export const conceptHref = (uri) => href("concept", { uri });

export function conceptLink({ uri, label }) {
  return element("a", { href: conceptHref(uri) }, label || uri);
}

/** Gives each concept's label, with its URI where another of these concepts has the same label. */
export function distinctLabels(concepts) {
  const namesakes = Map.groupBy(concepts, ({ label }) => label);
  return ({ uri, label, qualifier }) => (namesakes.get(label)?.length > 1 ? `${label} (${qualifier || uri})` : label);
}

/** By URI or any other name, with the ETag on which its edits are based. */
export async function readConcept(name, signal) {
  const response = await request("GET", ofThesaurus("/concept"), {
    query: { concept: name, language: context.language },
    signal,
  });
  return { ...(await response.json()), etag: response.headers.get("ETag") };
}

async function complete(text, deprecated) {
  return (await get(ofThesaurus("/complete"), { q: text, language: context.language, deprecated })).items;
}

/** A field with completion. With `keep`, it goes on showing what was picked. With `deprecated`, it finds those too. */
export function conceptPicker({ label, onPick, keep = false, value = "", deprecated = false }) {
  const list = element("div", {
    id: `picker-${++pickers}`,
    role: "listbox",
    ariaLabel: "Concepts found",
    hidden: true,
  });
  const input = element("input", {
    type: "search",
    role: "combobox",
    placeholder: label,
    ariaLabel: label,
    value,
  });
  Object.assign(input, { ariaExpanded: false, ariaAutoComplete: "list", autocomplete: "off" });
  input.setAttribute("aria-controls", list.id);
  const picked = element("small", { className: "qualifier" });
  input.addEventListener("input", () => picked.replaceChildren());
  const made = element("div", { className: "finder" }, input, keep && picked, list);
  attachFinder(made, {
    find: (text) => complete(text, deprecated),
    describe: (found) =>
      element(
        "span",
        {},
        found.label,
        found.matched !== found.label && found.matched && element("small", {}, ` ${found.matched}`),
        found.deprecated && [" ", element("span", { className: "badge" }, "deprecated")],
        found.qualifier && element("small", { className: "qualifier" }, found.qualifier),
      ),
    onChoose(concept) {
      if (keep) [input.value, picked.textContent] = [concept.label, concept.qualifier];
      onPick(concept);
    },
  });
  return made;
}
