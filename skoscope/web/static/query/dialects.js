// How each query language is asked. An answer is {columns, rows, truncated}, or {text} for a graph.
import { download, post, Problem, request } from "../frame/api.js";
import { context } from "../frame/context.js";
import { CYPHER, SPARQL } from "./examples.js";

const SECONDS_TO_SAVE = 30;
/** Routes start from the API's folder, and the endpoint lies at the root. */
const ENDPOINT = "/../../sparql";
const NUMERIC = /XMLSchema#(integer|decimal|double|float|int|long)$/;

function parametersOf(text = "") {
  try {
    return JSON.parse(text.trim() || "{}");
  } catch {
    throw new Problem(0, 'The parameters are not JSON. Write them like this: {"depth": 3}');
  }
}

const cypherBody = ({ query, parameters }) => ({
  query,
  parameters: parametersOf(parameters),
  thesaurus: context.thesaurus,
});

function valueOf(term) {
  if (!term) return null;
  if (term.type === "bnode") return `_:${term.value}`;
  if (term["xml:lang"]) return `${term.value}@${term["xml:lang"]}`;
  const number = Number(term.value);
  return NUMERIC.test(term.datatype) && Math.abs(number) <= Number.MAX_SAFE_INTEGER
    ? number
    : term.value;
}

async function askSparql({ query }, signal) {
  const response = await request("GET", ENDPOINT, { query: { query }, signal });
  if (!response.headers.get("Content-Type").includes("sparql-results"))
    return { text: await response.text() };
  const { head, results, boolean } = await response.json();
  if (!results) return { columns: ["answer"], rows: [[boolean]] };
  return {
    columns: head.vars,
    rows: results.bindings.map((row) => head.vars.map((name) => valueOf(row[name]))),
  };
}

export const DIALECTS = {
  cypher: {
    title: "Cypher",
    examples: CYPHER,
    hasParameters: true,
    hint: "(:Concept {uri, label, depth, hyponyms, prefLabels, altLabels, notations, exactMatch}) has BROADER and RELATED to other concepts, and FREQUENCY {documents, occurrences, cumulated} to (:AnnotationSet {name}).",
    ask: (asked, signal) => post("/cypher", cypherBody(asked), { signal }),
    save: (asked) =>
      download("/cypher", "query.csv", {
        query: { format: "csv", spreadsheet: true },
        body: { ...cypherBody(asked), timeout: SECONDS_TO_SAVE },
      }),
  },
  sparql: {
    title: "SPARQL",
    examples: SPARQL,
    hint: "It asks the statements of all thesauri here. Other programs can ask the same at /sparql.",
    ask: askSparql,
    save: ({ query }) => download(ENDPOINT, "query.csv", { query: { query, spreadsheet: true } }),
  },
};
