// Cataloguers go through documents, and accept, reject and add concepts.
import { desk } from "../correct/desk.js";
import { kept } from "../correct/kept.js";
import { getAll } from "../frame/api.js";
import { context } from "../frame/context.js";
import { field, select } from "../frame/forms.js";
import { progress, runJob } from "../frame/jobs.js";
import { named } from "../frame/missing.js";
import { button, element, heading, notice, styles } from "../frame/parts.js";
import { change, refresh } from "../frame/router.js";
import { setsOf } from "../frame/sets.js";

const LABELS = "-";
const ORDERS = [
  ["unsure", "Least sure first"],
  ["random", "At random, for evaluation"],
  ["corpus", "As in the corpus"],
];

/** Indexes the corpus, as the order comes from the scores of its default set. */
function ordering(model, signal) {
  const { corpus, thesaurus } = context;
  const box = element("div");
  async function index() {
    const sets = await setsOf(corpus, signal);
    const set = sets.find((each) => each.default && each.recipe.model === model);
    const bar = progress("Putting the documents in order");
    box.replaceChildren(bar);
    try {
      await runJob("/jobs/index", set?.recipe ?? { corpus, thesaurus, model, next_free_name: true }, bar);
    } finally {
      if (!signal.aborted) await refresh();
    }
  }
  box.append(button("Put in order", index));
  return box;
}

export default async function show(page, { params, signal }) {
  const [all] = await Promise.all([getAll("/models", {}, signal), styles("correct")]);
  const models = all.filter(({ thesaurus }) => thesaurus === context.thesaurus).map(({ name }) => name);
  named([...models, LABELS], params.model, "model", "model", (name) => [name]);
  const store = kept();
  const among = (options, ...wishes) => wishes.find((wish) => options.includes(wish)) ?? options[0];
  const by = among([...models, LABELS], params.model, store.choices.model);
  const order = among(ORDERS.map(([name]) => name), params.order, store.choices.order);
  store.choices = { model: models.length ? by : null, order };
  const model = by === LABELS ? null : by;

  const choice = (name, options, value) =>
    select(name, options, value, (chosen) => {
      if (name === "order") store.trail = null;
      change({ [name]: chosen, document: null });
    });
  const finders = [...models.map((name) => [name, `The model ${name}`]), [LABELS, "The thesaurus’s labels"]];
  const controls = element(
    "div",
    { className: "controls" },
    models.length > 0 && field("Suggestions by", choice("model", finders, by)),
    field("Order", choice("order", ORDERS, order)),
    context.mayEdit && order === "unsure" && ordering(model, signal),
  );
  const { made, start } = desk({ model, order, store, signal });
  page.append(
    heading("Correct", null, controls),
    context.mayCorrect ? "" : notice("You may look. To save corrections, sign in as a cataloguer or an editor."),
    made,
  );
  await start(params.document);
}
