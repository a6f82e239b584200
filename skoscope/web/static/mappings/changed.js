// The mappings whose concepts have changed since somebody looked at them.
import { get, path, post } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { button, card, counted, element, formatNumber, link, row, toast } from "../frame/parts.js";
import { change, href, refresh } from "../frame/router.js";
import { pager, table } from "../frame/tables.js";
import { numberOf } from "../results/lists.js";
import { relationName } from "./relations.js";

const LIMIT = 20;
const DONE = { keep: "kept", remove: "removed", replace: "moved to the replacement" };
const ENDED = ["gone", "deprecated", "replaced"];

async function settle(action, { first, second } = {}) {
  const settled = await post(ofThesaurus("/mappings/settle"), { action, concept: first?.uri, target: second?.uri });
  async function undo() {
    for (const [name, revision] of Object.entries(settled.revisions)) await post(path`/thesauri/${name}/undo`, { revision });
    await refresh();
  }
  await refresh();
  toast(`${counted(settled.mappings, "mapping")} ${DONE[action]}.`, { action: ["Undo", undo] });
}

function hasSuccessor({ changes }) {
  const ended = changes.filter(({ kind }) => ENDED.includes(kind));
  return ended.length > 0 && ended.every(({ replacements }) => replacements.length === 1);
}

function actions(mapping) {
  const offer = (title, action) => button(title, () => settle(action, mapping), "small");
  return row(hasSuccessor(mapping) && offer("Use the replacement", "replace"), offer("Keep", "keep"), offer("Remove", "remove"));
}

function ends({ thesaurus, first, relation, second, changes }) {
  const isGone = changes.some(({ side, kind }) => side === "first" && kind === "gone");
  return [
    isGone ? first.label : link(first.label, href("concept", { thesaurus, uri: first.uri })),
    " → ",
    second.label,
    element("small", { className: "below" }, `${relationName(relation)}, in ${thesaurus}`),
  ];
}

const whatChanged = ({ changes }) =>
  changes.map(({ kind, text }) =>
    element("p", {}, element("span", { className: `badge ${ENDED.includes(kind) ? "bad" : "warning"}` }, kind), ` ${text}`),
  );

export async function changedMappings({ offset }, signal) {
  const query = { offset: numberOf(offset), limit: LIMIT, language: context.language };
  const page = await get(ofThesaurus("/mappings/changed"), query, signal);
  if (!page.total) return "";
  if (!page.items.length) change({ offset: null }, { replace: true });
  const columns = [["Mapping", ends], ["What has changed", whatChanged], context.mayEdit && ["Decision", actions]];
  const together = row(
    page.items.some(hasSuccessor) && button("Use all replacements", () => settle("replace"), "small"),
    button(`Keep all ${formatNumber(page.total)}`, () => settle("keep"), "small"),
  );
  const title = element("h2", {}, `Look again at ${counted(page.total, "mapping")}`);
  const made = card(null, element("header", {}, title, context.mayEdit && page.total > 1 && together), table(columns, page.items), pager(page, LIMIT));
  made.classList.add("changed");
  return made;
}
