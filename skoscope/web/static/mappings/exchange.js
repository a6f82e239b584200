// The mappings that the thesaurus has, as files, and taking a file in.
import { download, getAll, post } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { checkbox, field, form, input } from "../frame/forms.js";
import { progress, uploadAll } from "../frame/jobs.js";
import { button, card, counted, element, formatNumber, row, toast } from "../frame/parts.js";
import { refresh } from "../frame/router.js";
import { table } from "../frame/tables.js";
import { plainWords } from "../frame/wording.js";
import { toQueue } from "./aligning.js";
import { FILE_KINDS, RELATIONS, relationName } from "./relations.js";

const FORMATS = [["SSSOM", "sssom.tsv"], ["SKOS", "ttl"], ["Alignment format", "rdf"]];

function downloads(to) {
  const save = (format) => () =>
    download(ofThesaurus("/mappings/export"), `${context.thesaurus}-${to ?? "mappings"}.${format}`, {
      query: { format, to, language: context.language },
    });
  return FORMATS.map(([title, format]) => button(title, save(format), "small"));
}

export async function holdings(signal) {
  const found = await getAll(ofThesaurus("/mappings/vocabularies"), {}, signal);
  const title = `The mappings of ${context.thesaurus}`;
  if (!found.length) return card(title, element("p", { className: "muted" }, "It has none yet."));
  const used = Object.keys(RELATIONS).filter((relation) => found.some(({ counts }) => counts[relation]));
  const columns = [
    ["To", ({ name }) => name],
    ...used.map((relation) => [relationName(relation), ({ counts }) => counts[relation] ?? 0, "number"]),
    ["Download", ({ name, loaded }) => (loaded ? row(downloads(name)) : element("small", {}, "not in the workspace"))],
  ];
  return card(title, table(columns, found), row(element("small", {}, "Download all:"), downloads()));
}

/** Gives the id of the upload, showing its progress in `box`. */
export async function uploaded(file, box, signal) {
  const bar = progress("Uploading", signal);
  box.replaceChildren(bar);
  const [id] = await uploadAll([file], bar).finally(() => bar.remove());
  return id;
}

export function importing(signal) {
  const outcome = element("div");
  async function take({ file, propose }) {
    const route = ofThesaurus();
    const upload = await uploaded(file, outcome, signal);
    const taken = await post(`${route}/mappings/import`, { upload, propose: Boolean(propose) });
    const others = [[taken.present, "there already"], [taken.rejected, "rejected before"]];
    const said = [...others.filter(([n]) => n).map(([n, why]) => `${formatNumber(n)} ${why}.`), ...taken.warnings.slice(0, 3).map(plainWords)];
    if (taken.queued) return outcome.replaceChildren(toQueue(taken.queued), said.join(" "));
    const undo = () => post(`${route}/undo`, { revision: taken.revision }).then(refresh);
    await refresh();
    toast([`${counted(taken.added, "mapping")} added.`, ...said].join(" "), { action: taken.revision ? ["Undo", undo] : undefined });
  }
  const file = field("A file of mappings", input("file", { type: "file", required: true }), FILE_KINDS);
  return card("Take in a file", form([file, checkbox("propose", "Review them first", false), outcome], "Take it in", take));
}
