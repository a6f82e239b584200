// How each query language is asked. An answer is {columns, rows, truncated}, or {text} for a graph.
import { download, post, Problem, request } from "../frame/api.js";
import { context } from "../frame/context.js";
import { CYPHER, SPARQL } from "./examples.js";

/** Seconds: the most that the service allows. */
const timeout = 30;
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
  timeout,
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
  const response = await request("GET", ENDPOINT, { query: { query, timeout }, signal });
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
    hint: "Cypher asks the thesaurus that is chosen above.",
    ask: (asked, signal) => post("/cypher", cypherBody(asked), { signal }),
    save: (asked) =>
      download("/cypher", "query.csv", {
        query: { format: "csv", spreadsheet: true },
        body: cypherBody(asked),
      }),
  },
  sparql: {
    title: "SPARQL",
    examples: SPARQL,
    hint: "SPARQL asks all thesauri here, and finds only what their files and your edits state.",
    ask: askSparql,
    save: ({ query }) => download(ENDPOINT, "query.csv", { query: { query, timeout, spreadsheet: true } }),
  },
};
