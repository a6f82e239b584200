// What a search found, and how it understood the query.
import { conceptLink } from "../frame/concepts.js";
import { counted, element, formatNumber, languageName, link, webLink } from "../frame/parts.js";
import { conceptLinks, joined } from "../results/lists.js";
import { documentHref } from "./addresses.js";
import { pieces } from "./marking.js";
import { valueText } from "./page.js";

const [MOST_FACTS, LONGEST_FACT, MOST_REASONS] = [3, 60, 6];
const WAYS = { narrower: "Narrower", related: "Related", similar: "Similar", classmate: "Of the same class" };

const chip = (...children) => element("span", {}, ...children);
const quoted = (word) => `“${word}”`;

export function understanding({ concepts, expansions, unmatched_words: words, language }, { like }) {
  const asked = concepts.filter(({ via }) => via === "query");
  const added = Object.entries(WAYS).flatMap(([way, name]) => {
    const own = concepts.filter(({ via }) => via === way);
    return own.length ? element("p", {}, element("b", {}, `${name}: `), conceptLinks(own)) : [];
  });
  const listed = concepts.length - asked.length;
  const more = `Also looking for ${counted(expansions, "concept")} close to ${asked.length === 1 ? "it" : "these"}, at a lower weight`;
  return element(
    "div",
    { className: "understood", role: "group", ariaLabel: "How the query was understood" },
    element(
      "div",
      { className: "words" },
      element("small", {}, like ? "Its concepts:" : `Read as ${languageName(language)}:`),
      asked.map((concept) => chip(element("small", {}, "concept "), conceptLink(concept))),
      words.map((word) => chip(element("small", {}, "word "), quoted(word))),
      !asked.length && !words.length && element("small", {}, "no concept, and no word worth looking for"),
    ),
    expansions > 0 &&
      element(
        "details",
        {},
        element("summary", {}, more),
        added,
        expansions > listed && element("small", {}, `And ${formatNumber(expansions - listed)} more.`),
      ),
  );
}

/** A document that only has a word is not counted as one with the concept. */
export function tally({ total, by_words_alone: byWords, concepts, expansions }) {
  const all = counted(total, "document");
  if (!byWords || !concepts.length) return all;
  const asked = concepts.filter(({ via }) => via === "query");
  const wanted = `${asked.length > 1 ? "one of these concepts" : "this concept"}${expansions ? " or a close one" : ""}`;
  if (byWords === total) return `${all}. None has ${wanted}: only a word matches.`;
  return `${all}: ${formatNumber(total - byWords)} with ${wanted}, and ${formatNumber(byWords)} in which only a word matches.`;
}

/** A passage that starts with the title hands it its marks, and does not repeat it. */
function titleAndPassage(title, { text, marks }) {
  if (!text.startsWith(title)) return [title, pieces(text, marks)];
  const length = Array.from(title).length;
  const later = marks.map((mark) => mark.map((place) => Math.max(0, place - length)));
  return [pieces(title, marks), pieces(text.slice(title.length), later)];
}

export function hit({ document_id: id, title, link: address, passage, concepts, words, metadata }, set, byConcept) {
  const [heading, text] = titleAndPassage(title, passage);
  const facts = Object.entries(metadata)
    .filter(([name, value]) => value !== null && !["title", "link"].includes(name))
    .map(([, value]) => valueText(value));
  const source = address && /^https?:/i.test(address) && webLink(address, "Open the original ↗");
  const reasons = [
    ...concepts.map((concept) => [concept.label, concept.via !== "query" && element("small", {}, ` ${concept.via}`)]),
    ...words.map((word) => [quoted(word.text)]),
  ];
  return element(
    "li",
    {},
    element("h2", {}, link(heading, documentHref(id, { set }))),
    element(
      "small",
      {},
      joined(
        [
          `Document ${id}`,
          ...facts.filter((fact) => fact.length <= LONGEST_FACT).slice(0, MOST_FACTS),
          source,
        ].filter(Boolean),
        " · ",
      ),
    ),
    text.length > 0 && element("p", {}, text),
    element(
      "div",
      { className: "words" },
      element("small", {}, byConcept && !concepts.length ? "Found only by the word" : "Found by"),
      reasons.slice(0, MOST_REASONS).map((reason) => chip(reason)),
      reasons.length > MOST_REASONS && element("small", {}, `and ${reasons.length - MOST_REASONS} more`),
    ),
  );
}
