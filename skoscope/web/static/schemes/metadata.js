// What is said of a scheme or a collection: labels, title, licence and so on.
import { line, listOf, section, tag } from "../concept/lines.js";
import { mayOffer } from "../frame/edits.js";
import { field, input, select } from "../frame/forms.js";
import { button, element, webLink } from "../frame/parts.js";
import { languageField, openDialog, signButton } from "./dialog.js";

const PROSE = ["label", "title", "description", "note"];
const DATES = ["created", "issued", "modified"];
const NAMES = ["licence", "rights", "publisher", "creator", "contributor", "subject", "source", "language"];
const FIELDS = [...PROSE, ...NAMES, "notation", "homepage", "version", ...DATES];

const textField = (name, value = "") =>
  field(
    "Text",
    ["description", "note"].includes(name)
      ? element("textarea", { name: "text", required: true, rows: 5, value })
      : input("text", { required: true, value }),
    DATES.includes(name) ? "As in 2024-12-31, or only the year." : NAMES.includes(name) && "A name or a web address.",
  );

function add({ uri, label }) {
  const rest = element("div", { className: "stack" });
  const draw = (name) => {
    const typed = rest.querySelector("[name=text]")?.value;
    rest.replaceChildren(textField(name, typed), (PROSE.includes(name) && languageField()) || "");
  };
  draw("title");
  openDialog({
    title: "Add a detail",
    subject: label,
    parts: [field("Field", select("field", FIELDS, "title", draw)), rest],
    editsOf: (values) => ({ edit: values.field === "label" ? "set-metadata" : "add-metadata", resource: uri, ...values }),
    done: "The detail is added.",
  });
}

export function metadataOf(resource) {
  const editable = mayOffer({ edit: "set-metadata" });
  function entry({ field: name, text, language }) {
    const [subject, named] = [resource.label, { resource: resource.uri, field: name, language }];
    const change = () =>
      openDialog({
        title: `Change the ${name}`,
        subject,
        parts: textField(name, text),
        editsOf: (values) => ({ edit: "set-metadata", ...named, old_text: text, ...values }),
        done: `The ${name} is changed.`,
      });
    const remove = () =>
      openDialog({
        title: `Remove the ${name}`,
        subject,
        parts: element("p", {}, text),
        editsOf: () => ({ edit: "remove-metadata", ...named, text }),
        done: `The ${name} is removed.`,
      });
    return line(
      [element("small", { className: "name" }, name), element("p", {}, /^https?:\S+$/.test(text) ? webLink(text) : text, tag(language))],
      editable && signButton("Change", `Change the ${name} ${text.slice(0, 40)}`, change),
      editable && signButton("×", `Remove the ${name} ${text.slice(0, 40)}`, remove, "remove"),
    );
  }
  const made = section("Details", listOf(resource.metadata, entry, 24), editable && button("Add", () => add(resource), "quiet small"));
  made.classList.add("field-list");
  return made;
}
