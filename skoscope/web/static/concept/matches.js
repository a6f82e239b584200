// Why the indexer assigns a concept: the words that matched, the passages and the rules.
import { get } from "../frame/api.js";
import { ofThesaurus } from "../frame/context.js";
import { button, counted, element, formatNumber, later } from "../frame/parts.js";
import { editButton, removeButton } from "./editor.js";
import { line, listOf, none, quote, section, tag } from "./lines.js";

const MORE_PASSAGES = 10;

export function sightingsOf(concept, sightings, first, signal) {
  const ask = (offset, limit) =>
    get(ofThesaurus("/evidence"), { concept: concept.uri, ...sightings, offset, limit }, signal);
  const word = ({ text, count }) => {
    const block = editButton("Block", concept, { edit: "block", text }, "small");
    if (block) block.ariaLabel = `Block ${text}`;
    return line(
      [element("mark", {}, text), " ", element("small", {}, `${formatNumber(count)}×`)],
      block,
    );
  };
  const content = ({ words, items, total, documents }) => {
    if (!total)
      return none(
        documents
          ? `Assigned to ${counted(documents, "document")}, though no label is in their text.`
          : "Not found in these documents.",
      );
    const passages = element("div", { className: "passages" }, items.map(quote));
    const more = button(
      `More of the ${counted(total, "document")}`,
      async () => {
        passages.append(...(await ask(passages.children.length, MORE_PASSAGES)).items.map(quote));
        more.hidden = passages.children.length >= total;
      },
      "quiet small more",
    );
    return [listOf(words, word, 4), passages, items.length < total && more];
  };
  return section("Words that matched", later(ask(0, first).then(content)));
}

export function rulesOf(concept, rules) {
  const entry = ({ kind, text, language }) => {
    const [said, edit] =
      kind === "exclude"
        ? ["Never assigned", { edit: "include" }]
        : [
            `${kind === "block" ? "Not" : "Also"} for “${text}”`,
            { edit: `lift-${kind}`, text, language },
          ];
    return line([said, tag(language)], removeButton(`Lift the rule: ${said}`, concept, edit));
  };
  return listOf(rules, entry);
}
