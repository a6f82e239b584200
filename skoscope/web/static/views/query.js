// A console for Cypher and SPARQL. The address holds the query that was last run.
import { field, input, select, switcher } from "../frame/forms.js";
import { button, card, element, heading, later, row, styles } from "../frame/parts.js";
import { change } from "../frame/router.js";
import { answerOf } from "../query/answer.js";
import { DIALECTS } from "../query/dialects.js";

function exampleOf([, query, parameters]) {
  return { query, parameters: parameters ? JSON.stringify(parameters) : "" };
}

export default async function show(page, { params, signal }) {
  await styles("query");
  const name = params.dialect === "sparql" ? "sparql" : "cypher";
  const dialect = DIALECTS[name];
  const asked = params.query
    ? { query: params.query, parameters: params.parameters ?? "" }
    : exampleOf(dialect.examples[0]);
  const query = element("textarea", {
    name: "query",
    rows: 7,
    spellcheck: false,
    value: asked.query,
  });
  const parameters = input("parameters", {
    spellcheck: false,
    placeholder: '{"depth": 3}',
    value: asked.parameters,
  });
  const output = element("div");

  function draw() {
    const answer = async () =>
      answerOf(await dialect.ask(asked, signal), () => dialect.save(asked), signal);
    const verbatim = (error) => {
      if (error.detail) error.message = error.detail; // it may quote the query
      throw error;
    };
    output.replaceChildren(later(answer().catch(verbatim), "Running…"));
  }

  function run() {
    const typed = { query: query.value, parameters: parameters.value };
    if (typed.query === params.query && typed.parameters === asked.parameters) draw();
    else change(typed);
  }

  const dialects = Object.entries(DIALECTS).map(([key, { title }]) => [key, title]);
  const examples = [["", "Choose one…"], ...dialect.examples.map(([title], i) => [i, title])];
  const example = dialect.examples.findIndex(([, text]) => text === params.query);
  const editor = card(
    null,
    element(
      "div",
      { className: "controls" },
      switcher("dialect", dialects, name, (chosen) =>
        change({ dialect: chosen, query: null, parameters: null }),
      ),
      field(
        "Example",
        select("example", examples, example, (i) => i && change(exampleOf(dialect.examples[i]))),
      ),
    ),
    field("Query", query, dialect.hint),
    dialect.hasParameters && field("Parameters, as JSON", parameters),
    row(button("Run", run, "primary"), element("small", {}, "or press Ctrl+Enter")),
  );
  editor.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.target === parameters))
      return;
    event.preventDefault();
    run();
  };
  page.append(heading("Query", "Ask your own questions. A query can only read."), editor, output);
  if (params.query) draw();
}
