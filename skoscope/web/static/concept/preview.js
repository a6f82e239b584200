// What an edit would do to the indexing of the chosen corpus.
import { post } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { counted, element, formatPercent, later } from "../frame/parts.js";
import { quote } from "./lines.js";

const TYPING_PAUSE = 300;
const DOCUMENTS_SHOWN = 5;

function shift(name, { before, after, change }) {
  const points = Math.abs(100 * change);
  const size = points >= 0.1 ? points.toFixed(1) : points >= 0.005 ? points.toFixed(2) : "< 0.01";
  const [text, kind] = !change
    ? ["no change", ""]
    : change > 0
      ? [`▲ ${size} points`, "good"]
      : [`▼ ${size} points`, "bad"];
  return element(
    "div",
    {},
    element("dt", {}, name),
    element("dd", {}, `${formatPercent(before, 1)} → `, element("b", {}, formatPercent(after, 1))),
    element("dd", {}, element("span", { className: `badge ${kind}` }, text)),
  );
}

function examples(changes) {
  const example =
    (verb) =>
    ({ label, manual, passage }) => [
      element(
        "small",
        {},
        `${verb} ${label}${manual === null ? "" : manual ? ", a manual subject" : ", not a manual subject"}`,
      ),
      quote(passage),
    ];
  const lines = changes.flatMap(({ gained, lost }) => [
    ...gained.map(example("Gains")),
    ...lost.map(example("Loses")),
  ]);
  return element(
    "details",
    {},
    element("summary", {}, "Show examples"),
    lines.map((parts) => element("div", {}, parts)),
  );
}

export function effectOf({
  corpus,
  documents_changed,
  gained,
  lost,
  precision,
  recall,
  topic_coverage,
  changes,
}) {
  if (!documents_changed && !precision?.change && !recall?.change)
    return element("p", {}, `No document of ${corpus} would be indexed differently.`);
  const shifts = precision ? [shift("Precision", precision), shift("Recall", recall)] : [];
  const balance = [
    gained && `${counted(gained, "annotation")} gained`,
    lost && `${counted(lost, "annotation")} lost`,
  ];
  return [
    documents_changed &&
      element(
        "p",
        {},
        `${counted(documents_changed, "document")} of ${corpus} would change: ${balance.filter(Boolean).join(" and ")}.`,
      ),
    element("dl", {}, shifts, shift("Topic coverage", topic_coverage)),
    changes.length && examples(changes),
  ];
}

/** A box whose `show(edit)` previews the edit once the typing has paused. */
export function previewer() {
  const made = element("div", { className: "preview", role: "status", hidden: !context.corpus });
  let asking;
  made.show = (edit) => {
    asking?.abort();
    if (!edit || !context.corpus)
      return made.replaceChildren(
        element(
          "p",
          { className: "muted" },
          "The effect on your documents shows here before you save.",
        ),
      );
    const { signal } = (asking = new AbortController());
    const body = { edits: [edit], corpus: context.corpus, limit: DOCUMENTS_SHOWN };
    const effect = new Promise((resume) =>
      setTimeout(resume, made.isConnected ? TYPING_PAUSE : 0),
    ).then(() => post(ofThesaurus("/preview"), body, { query: { labels: context.language }, signal }));
    made.replaceChildren(later(effect.then(effectOf), "Working out the effect…"));
  };
  return made;
}
