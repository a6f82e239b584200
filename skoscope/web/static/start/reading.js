// How files are read: the sentences, a menu for each column's role, and the first records.
import { field, input, select } from "../frame/forms.js";
import { element, formatNumber } from "../frame/parts.js";
import { table } from "../frame/tables.js";
import { plainWords } from "../frame/wording.js";

const joined = (texts) => texts.join("; ");

export const THESAURUS = {
  route: "/jobs/load",
  unused: "ignored",
  single: ["uri", "id", "depth"],
  inLanguages: [
    "prefLabel",
    "altLabel",
    "hiddenLabel",
    "level",
    "path",
    "definition",
    "scopeNote",
    "note",
  ],
  roles: {
    prefLabel: "Preferred label",
    altLabel: "Alternative labels",
    hiddenLabel: "Hidden labels",
    uri: "URI",
    id: "Identifier",
    notation: "Notation",
    broader: "Broader concepts",
    narrower: "Narrower concepts",
    related: "Related concepts",
    level: "One level of the hierarchy",
    depth: "Depth, as a number",
    nestedCode: "Code that extends its parent’s",
    path: "Path from the top",
    use: "Preferred term to use",
    definition: "Definition",
    scopeNote: "Scope note",
    note: "Note",
    language: "Language of the row",
    deprecated: "Deprecated",
    ignored: "Not used",
  },
  first: "The first concepts",
  record: [
    ["Concept", ({ label }) => label],
    ["Alternative labels", (concept) => joined(concept.alternative_labels)],
    ["Broader", ({ broader }) => joined(broader)],
    ["Notation", ({ notations }) => joined(notations)],
  ],
};

export const CORPUS = {
  route: "/jobs/corpus",
  unused: "metadata",
  single: ["id"],
  inLanguages: [],
  roles: {
    text: "Text",
    subjects: "Manual subjects",
    id: "Identifier",
    metadata: "Metadata",
    ignored: "Not used",
  },
  first: "The first documents",
  record: [
    ["Identifier", ({ id }) => id],
    ["Text", ({ text }) => text],
    ["Characters", ({ characters }) => formatNumber(characters), "number"],
    ["Subjects", ({ subjects }) => joined(subjects)],
    ["Unknown subjects", (document) => joined(document.unknown_subjects)],
  ],
};

/** As the option `columns` has it. */
export const spelledRole = ({ role, language }) => (language ? `${role}@${language}` : role);

export function sentences(texts, className) {
  const item = (text) => element("li", {}, plainWords(text));
  return texts.length ? element("ul", { className }, texts.map(item)) : "";
}

/** `onChange` gets the column with its new role and language. */
export function columnMenus(kind, { columns }, onChange) {
  const menu = (column) => {
    const options = Object.entries({ ...kind.roles, [column.role]: kind.roles[column.role] });
    const choose = (role) =>
      onChange({
        ...column,
        role,
        language: kind.inLanguages.includes(role) ? column.language : null,
      });
    const made = select("", options, column.role, choose);
    return Object.assign(made, { ariaLabel: `Role of ${column.name}` });
  };
  const language = (column) =>
    kind.inLanguages.includes(column.role)
      ? input("", {
          value: column.language ?? "",
          size: 5,
          placeholder: "none",
          ariaLabel: `Language of ${column.name}`,
          onchange: ({ target }) => onChange({ ...column, language: target.value.trim() }),
        })
      : column.language;
  return table(
    [
      ["Column", ({ name }) => element("b", {}, name)],
      ["Role", menu],
      kind.inLanguages.length && ["Language", language],
      ["First values", ({ examples }) => element("div", {}, examples.join(" · ")), "values"],
    ],
    columns,
  );
}

export const sheetMenu = ({ sheet, sheets }, onChange) =>
  sheets.length > 1 && field("Sheet", select("", sheets, sheet, onChange));

/** Columns in which no record has a value are left out. */
export function firstRecords(kind, records) {
  const filled = kind.record.filter(([, of]) => records.some(of));
  return records.length ? [element("h4", {}, kind.first), table(filled, records)] : "";
}
