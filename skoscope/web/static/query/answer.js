// A query's answer as a table, in which concepts lead to their pages.
import { post } from "../frame/api.js";
import { conceptHref, conceptLink } from "../frame/concepts.js";
import { context } from "../frame/context.js";
import {
  button,
  card,
  counted,
  element,
  empty,
  formatNumber,
  link,
  row,
  webLink,
} from "../frame/parts.js";
import { table } from "../frame/tables.js";

const ROWS_SHOWN = 500;
const ITEMS_SHOWN = 50;
const LETTERS_SHOWN = 100_000;
const URIS_ASKED = 10_000;
const LABELS = "UNWIND $uris AS uri MATCH (c:Concept {uri: uri}) RETURN c.uri, c.label";

const isUri = (value) => typeof value === "string" && /^[a-z][\w+.-]*:\S+$/i.test(value);

/** The labels of those URIs in the rows that are concepts of the chosen thesaurus. */
async function labelsIn(rows, signal) {
  const uris = [...new Set(rows.flat(2).filter(isUri))].slice(0, URIS_ASKED);
  if (!uris.length) return new Map();
  const body = { query: LABELS, parameters: { uris }, thesaurus: context.thesaurus };
  return new Map((await post("/cypher", body, { signal })).rows);
}

function cell(value, labels) {
  const several = (values, between) => [
    values.slice(0, ITEMS_SHOWN).map((item, i) => [i > 0 && between, cell(item, labels)]),
    values.length > ITEMS_SHOWN && ` and ${formatNumber(values.length - ITEMS_SHOWN)} more`,
  ];
  if (value === null) return "";
  if (labels.has(value))
    return Object.assign(link(value, conceptHref(value)), { title: labels.get(value) });
  if (isUri(value)) return webLink(value);
  if (Array.isArray(value)) return several(value, "; ");
  if (typeof value !== "object") return String(value);
  if (typeof value.uri === "string" && "hyponyms" in value) return conceptLink(value);
  if (Array.isArray(value.nodes) && value.relationships) return several(value.nodes, " – ");
  return element("code", {}, JSON.stringify(value));
}

export async function answerOf({ columns, rows, truncated, text }, save, signal) {
  const download = button("Download CSV", save);
  if (text !== undefined) {
    const note =
      text.length > LETTERS_SHOWN ? "The start of a graph, in Turtle" : "A graph, in Turtle";
    return card(
      null,
      row(element("p", { role: "status" }, note), download),
      element("pre", {}, text.slice(0, LETTERS_SHOWN)),
    );
  }
  if (!rows.length) return empty("No rows", "The query ran, and nothing matches it.");
  const shown = rows.slice(0, ROWS_SHOWN);
  const labels = await labelsIn(shown, signal);
  const kindOf = (i) => (shown.some((values) => typeof values[i] === "number") ? "number" : "");
  const total = `${truncated ? "more than " : ""}${counted(rows.length, "row")}`;
  const note = shown.length < rows.length ? `The first ${ROWS_SHOWN} of ${total}` : total;
  return card(
    null,
    row(element("p", { role: "status" }, note), download),
    table(
      columns.map((name, i) => [name, (values) => cell(values[i], labels), kindOf(i)]),
      shown,
    ),
  );
}
