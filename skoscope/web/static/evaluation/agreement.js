// How well all who indexed the corpus agree with each other, people and machines.
import { get } from "../frame/api.js";
import { context, ofCorpus } from "../frame/context.js";
import { card, element, formatNumber, formatPercent } from "../frame/parts.js";
import { table } from "../frame/tables.js";
import { warnings } from "../results/messages.js";

const share = (key) => (item) => (item[key] === null ? "–" : formatPercent(item[key]));

function amongPeople({ among_people: agreement }) {
  return agreement === null
    ? "No document has subjects from two people, so Skoscope cannot tell how well people agree with each other."
    : `People who indexed the same document have ${formatPercent(agreement)} of their subjects in common. Judge a machine by this figure, and not by 100%.`;
}

export async function agreement({ measure, top }, signal) {
  const found = await get(ofCorpus("/agreement"), { measure, top, thesaurus: context.thesaurus }, signal);
  const indexers = [
    ["Indexer", ({ name, machine }) => [name, element("small", { className: "below" }, machine ? "A machine" : "A person")]],
    ["Documents", ({ documents }) => documents, "number"],
    ["Concepts per document", (each) => formatNumber(Number(each.concepts_per_document.toFixed(1))), "number"],
    ["In common with people", share("rolling_with_people"), "number"],
    ["In common with all others", share("rolling"), "number"],
  ];
  const pairs = [
    ["Indexers", ({ first, second }) => `${first} and ${second}`],
    ["Documents", ({ documents }) => documents, "number"],
    ["In common (Rolling)", share("rolling"), "number"],
    measure !== "exact" && ["With near misses", share("semantic"), "number"],
    ["Stricter figure (Hooper)", share("hooper"), "number"],
  ];
  const method =
    "Two indexers are compared on the documents that both have indexed. If each gives a document 4 subjects and 2 are the same, " +
    "they have 50% in common. Hooper’s figure divides by all 6 different subjects, which gives 33%.";
  return [
    element("p", {}, amongPeople(found)),
    warnings(found.warnings),
    element(
      "div",
      { className: "stack agreement" },
      card("Each indexer", table(indexers, found.indexers)),
      card("Each pair", table(pairs, found.pairs), element("p", { className: "muted" }, method)),
    ),
  ];
}
