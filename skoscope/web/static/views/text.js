// A pasted text with its concepts marked.
import { marked, sideBySide } from "../documents/marking.js";
import { getAll, post } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { field, select } from "../frame/forms.js";
import { named } from "../frame/missing.js";
import { card, element, empty, heading, languageName, styles } from "../frame/parts.js";
import { change } from "../frame/router.js";
import { warnings } from "../results/messages.js";
import { region } from "../results/region.js";

/** The text stays in this tab and out of the address, as it may be long or private. */
const KEPT = "skoscope-text";
const LONGEST = 200_000;
const PAUSE = 300;

async function result({ text, model, written, most }, signal) {
  if (!text.trim()) return empty("The concepts appear here", "Type or paste a title, an abstract or a whole article.");
  if (text.length > LONGEST)
    return empty("This text is too long to show", "Paste a part of it, or add it as a corpus at Start.");
  const body = { text, model, language: model ? undefined : written, limit: Number(most ?? (model ? 10 : 100)) };
  const found = await post(ofThesaurus("/suggest"), body, { query: { labels: context.language }, signal });
  const { text: passage, list } = marked(text, found.results);
  const read = element("p", { className: "note" }, `Read as ${languageName(found.language)}. The best come first.`);
  return [warnings(found.warnings), sideBySide([passage], "Concepts", read, list)];
}

function controls({ model, written, most }, models) {
  const choice = (name, options, value) => select(name, options, value, (chosen) => change({ [name]: chosen }));
  const finders = [
    ["", "The thesaurus’s labels"],
    ...models.map(({ name, corpus }) => [name, `The model ${name}, trained on ${corpus}`]),
  ];
  const languages = context.thesaurusInfo.languages.map((tag) => [tag, languageName(tag)]);
  return element(
    "div",
    { className: "controls" },
    models.length > 0 && field("Find concepts by", choice("model", finders, model)),
    !model &&
      languages.length > 1 &&
      field("Language of the text", choice("written", [["", "Detect it"], ...languages], written)),
    field("Concepts at most", choice("most", [5, 10, 25, 100], most ?? (model ? 10 : 100))),
  );
}

export default async function show(page, { params, signal }) {
  const [all] = await Promise.all([getAll("/models", {}, signal), styles("results")]);
  const models = all.filter(({ thesaurus }) => thesaurus === context.thesaurus);
  named(models, params.model, "model", "model");
  const box = element("textarea", { name: "text", rows: 5, dir: "auto", value: sessionStorage.getItem(KEPT) ?? "" });
  const output = region(result, signal);
  const { model, written, most } = params;
  const suggest = () => output.show({ text: box.value, model, written, most });
  let waiting;
  box.oninput = () => {
    sessionStorage.setItem(KEPT, box.value.slice(0, LONGEST + 1));
    clearTimeout(waiting);
    waiting = setTimeout(suggest, PAUSE);
  };
  page.append(
    heading("Try a text", "See which concepts a text is about. The text is not added to the workspace."),
    card(null, field("Text", box), controls(params, models)),
    output,
  );
  suggest();
}
