// A console for Cypher and SPARQL. The address holds the query that was last run.
import { field, input, select, switcher } from "../frame/forms.js";
import { busy, button, card, element, failure, notice, row, styles } from "../frame/parts.js";
import { change } from "../frame/router.js";
import { answerOf } from "../query/answer.js";
import { DIALECTS } from "../query/dialects.js";
import { loadEditor, queryEditor } from "../query/editor.js";
import { schemaOf } from "../query/schema.js";

const exampleOf = ([, query, parameters]) => ({ query, parameters: parameters ? JSON.stringify(parameters) : "" });
const same = (one, other) => one?.query === other?.query && one?.parameters === other?.parameters;

/** For each language this tab keeps what is `typed`, and the query that was last run from it. */
const keyOf = (language) => `skoscope-query ${language}`;
const keptFor = (language) => JSON.parse(sessionStorage.getItem(keyOf(language))) ?? {};

class Console {
  editor = queryEditor(() => this.keep());
  parameters = input("parameters", { spellcheck: false, placeholder: '{"depth": 3}', oninput: () => this.keep() });
  parametersField = field("Parameters, as JSON", this.parameters);
  choices = element("div", { className: "controls" });
  schema = element("aside", { className: "card schema", ariaLabel: "Schema" });
  output = element("div", { className: "answer" });
  cancel = Object.assign(
    button("Cancel", () => this.stop(notice(element("p", { role: "status" }, "The query was cancelled.")))),
    { hidden: true },
  );
  runButton = button("Run", () => this.run(), "primary");

  constructor(page, signal) {
    this.signal = signal;
    const actions = row(this.runButton, this.cancel, element("small", {}, "Ctrl+Enter"), this.parametersField);
    const writing = card(null, this.editor, actions);
    writing.onkeydown = (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.target === this.parameters)) return;
      event.preventDefault();
      this.run();
    };
    const top = element("header", { className: "heading" }, element("h1", {}, "Query"), this.choices);
    page.append(top, element("div", { className: "console" }, writing, this.output, this.schema));
  }

  get typed() {
    return { query: this.editor.text(), parameters: this.parameters.value };
  }

  keep() {
    sessionStorage.setItem(keyOf(this.language), JSON.stringify({ typed: this.typed, ran: this.asked ?? this.ran }));
  }

  write({ query, parameters }) {
    this.parameters.value = parameters;
    this.editor.open(this.language, query);
    this.keep();
  }

  /** A query in the address takes the editor's place, unless the editor's text was written from it. */
  update(params) {
    const language = params.dialect === "sparql" ? "sparql" : "cypher";
    const { typed, ran } = keptFor(language);
    this.asked = params.query ? { query: params.query, parameters: params.parameters ?? "" } : undefined;
    this.ran = ran;
    if (language !== this.language) this.showLanguage(language);
    const isNew = this.asked && !same(this.asked, ran);
    this.write((isNew ? this.asked : typed) ?? exampleOf(DIALECTS[language].examples[0]));
    if (this.asked) this.answer();
    else this.stop("");
  }

  showLanguage(language) {
    const { examples, hasParameters, hint } = DIALECTS[(this.language = language)];
    const languages = Object.entries(DIALECTS).map(([key, { title }]) => [key, title]);
    const titles = [["", "Examples…"], ...examples.map(([title], i) => [i, title])];
    const example = select("example", titles, "", (i) => {
      this.write(exampleOf(examples[i]));
      example.value = "";
      this.run();
    });
    const focused = this.choices.contains(document.activeElement);
    this.choices.replaceChildren(
      switcher("dialect", languages, language, (dialect) => change({ dialect, query: null, parameters: null })),
      Object.assign(example, { ariaLabel: "Example" }),
    );
    if (focused) this.choices.querySelector("input:checked").focus();
    this.parametersField.hidden = !hasParameters;
    this.schema.replaceChildren(
      element("h2", {}, "Schema"),
      element("p", { className: "muted" }, hint, " A query cannot change anything. Click a name to insert it."),
      ...schemaOf(language, this.editor.insert),
    );
  }

  run() {
    if (!this.typed.query.trim()) return this.stop(notice("Write a query first, or choose an example."));
    if (same(this.typed, this.asked)) return void this.answer();
    this.asked = this.typed; // So what is typed from here on counts as written from it.
    this.keep();
    change(this.asked);
  }

  /** The service stops a query when its request is given up. */
  stop(content) {
    this.running?.abort();
    if (document.activeElement === this.cancel) this.runButton.focus();
    this.cancel.hidden = true;
    this.output.replaceChildren(content);
  }

  async answer() {
    const [dialect, asked] = [DIALECTS[this.language], this.asked];
    this.stop(busy("Running…"));
    this.cancel.hidden = false;
    this.running = new AbortController();
    const signal = AbortSignal.any([this.signal, this.running.signal]);
    try {
      const content = await answerOf(await dialect.ask(asked, signal), () => dialect.save(asked), signal);
      if (!signal.aborted) this.stop(content);
    } catch (error) {
      if (signal.aborted) return;
      error.message = error.detail?.replace(", or raise the timeout", "") ?? error.message; // It may quote the query.
      if (asked.query === this.typed.query) this.editor.markMistake(error.message);
      this.stop(failure(error));
    }
  }
}

export default async function show(page, { params, signal }) {
  await Promise.all([loadEditor(), styles("query")]);
  if (signal.aborted) return;
  const made = new Console(page, signal);
  made.update(params);
  return (params) => made.update(params);
}
