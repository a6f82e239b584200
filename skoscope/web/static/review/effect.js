// What the marked proposals do together. The service indexes the corpus with them; nothing is added up here.
import { post } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { element, failure, formatNumber, formatPercent } from "../frame/parts.js";

/** A change of a share, in percentage points. */
export function points(change, digits = 1) {
  const size = Math.abs(100 * change).toFixed(digits);
  return Number(size) ? `${change < 0 ? "−" : "+"}${size} points` : "no change";
}

function figure(name, value, ...remark) {
  return element(
    "div",
    {},
    element("dt", {}, name),
    element("dd", { className: "value" }, value),
    element("dd", {}, remark),
  );
}

/** Without `judged`, more is not better. */
function shift(name, { before, after, change }, judged = true) {
  const moved = Math.abs(change) >= 0.0005;
  const said = moved ? `${change > 0 ? "▲" : "▼"} ${points(change)}` : points(change);
  const className = moved && judged ? (change > 0 ? "up" : "down") : "";
  return figure(
    name,
    formatPercent(after, 1),
    element("span", { className }, said),
    moved && ` from ${formatPercent(before, 1)}`,
  );
}

function figuresOf(effect) {
  const shifts = effect.precision
    ? [shift("Precision", effect.precision), shift("Recall", effect.recall), shift("Top-five score", effect.f1_at_5)]
    : [
        shift("Topic coverage", effect.topic_coverage),
        shift("Concepts in use", effect.coverage, false),
        figure("Precision and recall", "unknown", "They need manual subjects"),
      ];
  const changed = figure(
    "Documents changed",
    formatNumber(effect.documents_changed),
    `of ${formatNumber(effect.documents)}`,
  );
  return element("dl", {}, shifts, changed);
}

/** A box with a method `measure(edits, language)`. One measurement runs at a time, and only the latest is shown. */
export function runningEffect(signal) {
  const box = element("div", {
    className: "effect region",
    role: "status",
    ariaLabel: "Effect of the marked proposals",
  });
  let [wanted, running] = [];

  async function measured({ edits, language }) {
    if (!edits.length) return "";
    const body = { edits, corpus: context.corpus, language, limit: 0 };
    return post(ofThesaurus("/preview"), body, { signal }).then(figuresOf, (error) =>
      signal.aborted ? "" : failure(error),
    );
  }

  box.measure = async (edits, language) => {
    const next = { edits, language, revision: context.thesaurusInfo.revision };
    if (JSON.stringify(next) === JSON.stringify(wanted)) return;
    wanted = next;
    if (running) return;
    running = box.ariaBusy = true;
    if (edits.length && !box.querySelector("dl"))
      box.replaceChildren(element("p", { className: "busy" }, "Measuring the effect…"));
    let [asked, content] = [];
    while (asked !== wanted) content = await measured((asked = wanted));
    box.replaceChildren(content);
    running = box.ariaBusy = false;
  };
  return box;
}
