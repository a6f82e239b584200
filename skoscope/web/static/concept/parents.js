// The parents to choose from for a new concept, suggested from its label.
import { post } from "../frame/api.js";
import { distinctLabels } from "../frame/concepts.js";
import { context, ofThesaurus } from "../frame/context.js";
import { checkbox } from "../frame/forms.js";
import { busy, element, failure, formatPercent, notice } from "../frame/parts.js";

const TYPING_PAUSE = 400;
const SUGGESTIONS = 4;

/** A box whose `suggest()` asks again once the typing has paused. The choice is in `values.parents`. */
export function parentChooser(concept, values, onChange) {
  const start = concept.uri ? [{ uri: concept.uri, label: concept.label }] : [];
  values.parents ??= start;
  const [list, status, top] = [
    element("div", { className: "ticks" }),
    element("div", { role: "status" }),
    element("small", {}, "With no parent ticked, it becomes a top concept."),
  ];
  const made = element("fieldset", { className: "parents" }, element("legend", {}, "Parents"), status, list, top);

  const isChosen = ({ uri }) => values.parents.some((parent) => parent.uri === uri);
  const option = ({ uri, label, score, reason }, labelOf) => {
    const text = element(
      "span",
      {},
      labelOf({ uri, label }),
      score !== undefined && [" ", element("span", { className: "badge" }, chance(score))],
      reason && element("small", {}, reason),
    );
    return checkbox("parent", text, isChosen({ uri }), (ticked) => {
      values.parents = values.parents.filter((parent) => parent.uri !== uri);
      if (ticked) values.parents.push({ uri, label });
      top.hidden = values.parents.length > 0;
      onChange();
    });
  };
  /** What is ticked stays in the list, whatever is suggested. */
  const show = (suggested) => {
    const parents = new Map([...start, ...values.parents, ...suggested].map((each) => [each.uri, each]));
    const labelOf = distinctLabels(parents.values());
    list.replaceChildren(...[...parents.values()].map((parent) => option(parent, labelOf)));
    top.hidden = values.parents.length > 0;
  };

  let asked, asking;
  made.suggest = async () => {
    const [label, language] = [values.label?.trim(), values.language || null];
    if (asked === (asked = JSON.stringify([label, language]))) return;
    asking?.abort();
    if (!label) {
      status.replaceChildren(element("small", {}, "Type the label to see where it might go."));
      return show([]);
    }
    const { signal } = (asking = new AbortController());
    await new Promise((resume) => setTimeout(resume, TYPING_PAUSE));
    if (signal.aborted) return;
    status.replaceChildren(busy("Looking for parents…"));
    const body = { concepts: [{ label }], language, limit: SUGGESTIONS, embeddings: Boolean(context.me.embeddings) };
    try {
      const [{ parents, note, existing }] = (await post(ofThesaurus("/place"), body, { signal })).items;
      status.replaceChildren(note ? (existing.length ? notice(note) : element("small", {}, note)) : "");
      show(parents);
    } catch (error) {
      if (!signal.aborted) status.replaceChildren(failure(error));
    }
  };
  show([]);
  return made;
}

const chance = (score) => (score < 0.01 ? "under 1%" : `${formatPercent(Math.min(score, 0.99))} likely`);
