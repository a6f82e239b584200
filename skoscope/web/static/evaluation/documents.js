// The documents of the plot, and one document's alignment.
import { documentHref } from "../documents/addresses.js";
import { marked } from "../documents/marking.js";
import { get } from "../frame/api.js";
import { conceptLink } from "../frame/concepts.js";
import { context, ofCorpus } from "../frame/context.js";
import { counted, element, formatPercent, link } from "../frame/parts.js";
import { hrefWith } from "../frame/router.js";
import { pager, table } from "../frame/tables.js";
import { numberOf } from "../results/lists.js";
import { part } from "../results/region.js";
import { evaluated } from "./scoring.js";

const LIMIT = 10;

const titled = (title, ...actions) => element("header", {}, element("h2", {}, title), actions);

export async function documentList({ scoring, dot, offset }, signal) {
  const [precision, recall] = dot ? dot.split("-").map((percent) => numberOf(percent) / 100) : [];
  const found = await evaluated(
    "/plot/documents",
    scoring,
    { precision, recall, offset: numberOf(offset), limit: LIMIT },
    signal,
  );
  const columns = [
    ["Document", ({ document_id: id, title }) => link(title || id, hrefWith({ document: id }), "clamped")],
    ["Precision", (each) => formatPercent(each.precision), "number"],
    ["Recall", (each) => formatPercent(each.recall), "number"],
  ];
  const all = link("Show all", hrefWith({ dot: null, offset: null }), "button quiet small");
  const title = dot
    ? titled(`${counted(found.total, "document")} at this dot`, all)
    : titled("All documents, the weakest first");
  return [title, table(columns, found.items), pager(found, LIMIT)];
}

/** One side's concepts, the best matched first. `lacking` names a concept that earned nothing. */
function side(rows, [own, lacking], none) {
  function verdict({ uri, partner_uri: partner, partner_label: label, similarity }) {
    if (uri === partner) return element("span", { className: "up" }, "✓ Found and wanted");
    if (!partner || !similarity) return element("span", { className: "down" }, `✕ ${lacking}`);
    return ["≈ ", conceptLink({ uri: partner, label })];
  }
  const columns = [
    [own, conceptLink],
    ["Closest match", verdict],
    ["Credit", (row) => formatPercent(row.similarity), "number"],
  ];
  const best = rows.toSorted((a, b) => b.similarity - a.similarity);
  return rows.length
    ? element("div", { className: "sides" }, table(columns, best))
    : element("p", { className: "muted" }, none);
}

/** The other indexer may have left this document out, or have been trained on it. */
function notCovered(error) {
  if (![400, 404, 422].includes(error.status)) throw error;
  return { reason: element("p", { className: "muted" }, error.message) };
}

function sidesOf(items) {
  const rows = (name) => items.filter((row) => row.side === name);
  return [
    side(rows("found"), ["Found", "Not wanted"], "No concept was found in this document."),
    side(rows("wanted"), ["Wanted", "Missed"], ""),
  ];
}

async function aligned(scoring, id, signal) {
  const set = `${context.corpus}/${scoring.set}`;
  const alignmentOf = (set) => evaluated("/alignment", { ...scoring, set }, { id, limit: 1000 }, signal);
  const [{ items }, rival, { text, annotations }] = await Promise.all([
    alignmentOf(scoring.set),
    scoring.baseline && alignmentOf(scoring.baseline).catch(notCovered),
    get(ofCorpus("/document"), { id, set, thesaurus: context.thesaurus, labels: context.language }, signal),
  ]);
  const whose = (name) => element("h3", {}, `What “${name}” found`);
  const found = new Set(items.filter(({ side }) => side === "found").map(({ uri }) => uri));
  const counting = annotations.filter(({ uri }) => found.has(uri));
  return [
    Object.assign(marked(text, counting).text, { tabIndex: 0 }),
    rival && whose(scoring.set),
    ...sidesOf(items),
    ...(rival ? [whose(scoring.baseline), ...(rival.items ? sidesOf(rival.items) : [rival.reason])] : []),
  ];
}

export async function alignment({ scoring, id }, signal) {
  const open = link("Open", documentHref(id, { set: scoring.set }), "button quiet small");
  const back = link("Back to the list", hrefWith({ document: null }), "button small");
  const content = part(() => aligned(scoring, id, signal), signal);
  await content.drawn;
  return [titled(`Document ${id}`, open, back), content];
}
