// What a revision changed.
import { conceptLink } from "../frame/concepts.js";
import { element } from "../frame/parts.js";
import { table } from "../frame/tables.js";

const values = (tag, texts) => texts.map((text) => element(tag, {}, text));

export function changesTable(changes) {
  const columns = [
    ["Concept", conceptLink],
    ["What", ({ what }) => what.replace(" (this workspace)", "")],
    ["Removed", ({ before }) => values("del", before)],
    ["Added", ({ after }) => values("ins", after)],
  ];
  return Object.assign(table(columns, changes), { className: "table changes" });
}
