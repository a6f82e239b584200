// What colours the map: the analysis, the annotations, the reference and the slices.
import { conditionsOf } from "../documents/filters.js";
import { get, path } from "../frame/api.js";
import { context } from "../frame/context.js";
import { checkbox, field, form, input, select } from "../frame/forms.js";
import { named } from "../frame/missing.js";
import { button, dialog, element, later } from "../frame/parts.js";
import { change } from "../frame/router.js";
import { chosenSet, setTitle } from "../frame/sets.js";

/** A tick in an address is "true" or "no". */
const ticked = (value, usual) => (value ? value !== "no" : usual);

/** The choices in an address, less those that the analysis does not take. */
export function choiceOf(params, kinds, sets) {
  const set = context.corpus ? chosenSet(sets, params.set) : undefined;
  const asked = named(kinds, params.analysis, "analysis", "analysis") ?? kinds.find(({ name }) => name === "overused");
  const kind = set || !asked.needs_set ? asked : kinds.find(({ name }) => name === "depth");
  const takes = (option) => kind.options.includes(option);
  const taken = (option) => (takes(option) ? params[option] : undefined);
  named(everySet(), taken("reference"), "annotation set", "reference", (name) => [name]);
  const query = {
    analysis: kind.name,
    set: kind.needs_set ? set.name : undefined,
    reference: taken("reference"),
    where: conditionsOf(taken("where")),
    reference_where: conditionsOf(taken("reference_where")),
    // The tiles in view are mostly branches, whose own counts are small.
    cumulative: takes("cumulative") ? ticked(params.cumulative, true) : undefined,
    log_colours: kind.scale.diverging ? undefined : ticked(params.log, kind.scale.logarithmic),
  };
  return { kind, set, query, lowest: Boolean(params.lowest) && !kind.scale.side };
}

const everySet = () => context.corpora.flatMap(({ name, sets }) => sets.map((own) => `${name}/${own}`));

export const sliceInWords = (conditions) => conditions.join(", ").replaceAll("=", " ");

function analysisSelect(kind, kinds, hasSet) {
  const group = (label, needsSet) => {
    const own = kinds.filter(({ needs_set }) => needs_set === needsSet);
    return element(
      "optgroup",
      { label },
      own.map(({ name, title }) => new Option(title, name, false, name === kind.name)),
    );
  };
  const onchange = ({ target }) => change({ analysis: target.value, lowest: null });
  return element(
    "select",
    { name: "analysis", onchange },
    hasSet && group("Use in the documents", true),
    group("The thesaurus alone", false),
  );
}

function referenceSelect({ reference, reference_where, set }) {
  const fitting = context.corpora.filter(({ thesauri }) => !thesauri.length || thesauri.includes(context.thesaurus));
  const others = everySet().filter((name) => name === reference || fitting.some((corpus) => name.startsWith(`${corpus.name}/`)));
  const options = others.map((name) => [
    name,
    name === set ? "The same, in other documents" : setTitle(name),
  ]);
  const chosen = reference ?? (reference_where.length ? set : "");
  return select("reference", [["", "The thesaurus’s structure"], ...options], chosen, (reference) =>
    change({ reference, reference_where: null }),
  );
}

async function sliceForm(corpus, conditions, onChoose, cancel) {
  const fields = (await get(path`/corpora/${corpus}`, { values: 200 })).fields.filter(
    ({ values }) => values.length,
  );
  if (!fields.length)
    return element(
      "p",
      {},
      "These documents came without a year, a journal or other metadata to choose by.",
    );
  const control = ({ name, values }, i) => {
    const value =
      conditions.find((text) => text.startsWith(`${name}=`))?.slice(name.length + 1) ?? "";
    const text = input(`field-${i}`, { value, placeholder: `Any, or such as ${values[0].value}` });
    text.setAttribute("list", `values-${i}`);
    return [
      field(name, text),
      element(
        "datalist",
        { id: `values-${i}` },
        values.map(({ value }) => new Option(value)),
      ),
    ];
  };
  const choose = (given) =>
    onChoose(
      fields.flatMap(({ name }, i) =>
        given[`field-${i}`].trim() ? `${name}=${given[`field-${i}`].trim()}` : [],
      ),
    );
  const lead = element("p", { className: "muted" }, "Give a value, or a range such as 1976..1978.");
  return form(
    [lead, fields.map(control)],
    "Show these",
    choose,
    button("All documents", () => onChoose([])),
    cancel,
  );
}

export function sliceButton(name, label, set, conditions) {
  const open = () => {
    const onChoose = (chosen) => {
      box.close();
      change({ [name]: chosen.join("\n") });
    };
    const cancel = button("Cancel", () => box.close()); // The form takes it in, if there is one.
    const box = dialog("Choose documents", later(sliceForm(set.split("/")[0], conditions, onChoose, cancel)), cancel);
  };
  const text = sliceInWords(conditions) || "All";
  return field(
    label,
    Object.assign(button(`${text}…`, open), { name, ariaLabel: `${label}: ${text}` }),
  );
}

export function controlsOf({ kind, query }, kinds, sets, title = "Colour by") {
  const takes = (option) => kind.options.includes(option);
  const options = sets.map(({ name }) => [name, setTitle(name)]);
  const referred = query.reference ?? (query.reference_where.length && query.set);
  return [
    field(title, analysisSelect(kind, kinds, sets.length > 0)),
    kind.needs_set &&
      field(
        "Annotations",
        select("set", options, query.set, (set) => change({ set })),
      ),
    takes("where") && sliceButton("where", "Documents", query.set, query.where),
    takes("reference") && field("Expected from", referenceSelect(query)),
    referred && sliceButton("reference_where", "Its documents", referred, query.reference_where),
    takes("cumulative") &&
      checkbox("cumulative", "Count whole branches", query.cumulative, (on) => change({ cumulative: on || "no" })),
    !kind.scale.diverging && checkbox("log", "Logarithmic scale", query.log_colours, (on) => change({ log: on || "no" })),
  ].filter(Boolean);
}
