// Translating the chosen corpus's subjects into another thesaurus.
import { post } from "../frame/api.js";
import { conceptLink } from "../frame/concepts.js";
import { context, loadWorkspace, ofCorpus } from "../frame/context.js";
import { checkbox, field, form, input, select } from "../frame/forms.js";
import { card, element, figures, formatNumber, formatPercent } from "../frame/parts.js";
import { table } from "../frame/tables.js";
import { warnings } from "../results/messages.js";
import { otherThesauri } from "./aligning.js";
import { uploaded } from "./exchange.js";
import { relationName } from "./relations.js";

function report(made) {
  const share = (name, part, whole) => [name, formatPercent(part / whole, 1), `${formatNumber(part)} of ${formatNumber(whole)}`];
  const columns = [
    ["Most used concepts that were not translated", conceptLink],
    ["Documents", ({ documents }) => documents, "number"],
    ["Mappings not followed", ({ other_relations: others }) => others.map(relationName).join(", ")],
  ];
  return [
    element("p", {}, "The new set is ", element("b", {}, made.name), ". The old one is unchanged."),
    figures([
      share("Subjects lost", made.lost, made.subjects),
      share("Documents that lose some", made.documents_with_losses, made.documents),
      share("Documents that lose all", made.documents_emptied, made.documents),
    ]),
    warnings(made.warnings),
    made.unmapped.length ? table(columns, made.unmapped) : "",
  ];
}

export function translating(signal) {
  const sets = context.corpusInfo?.sets ?? [];
  if (!sets.length || !otherThesauri().length) return "";
  const outcome = element("div", { className: "stack" });
  async function translate({ set, to, file, broader, replace }) {
    const upload = file.name ? await uploaded(file, outcome, signal) : null;
    const relations = ["exactMatch", "closeMatch", broader && "broadMatch"].filter(Boolean);
    const body = { to, upload, relations, replace: Boolean(replace), limit: 10, thesaurus: context.thesaurus };
    outcome.replaceChildren(...report(await post(ofCorpus(`/sets/${encodeURIComponent(set)}/translate`), body)));
    await loadWorkspace();
  }
  const controls = element(
    "div",
    { className: "controls" },
    field("Annotation set", select("set", sets, "manual")),
    field("Into", select("to", otherThesauri())),
    field("Follow a file, not the mappings above (optional)", input("file", { type: "file" })),
    checkbox("broader", "Use a broader concept where no equivalent one is mapped", false),
    checkbox("replace", "Replace an earlier translation", false),
  );
  return card(
    `Carry the subjects of ${context.corpus} across`,
    element("p", { className: "muted" }, "Exact and close matches are followed. You get a new set beside the old one."),
    form(controls, "Translate the subjects", translate),
    outcome,
  );
}
