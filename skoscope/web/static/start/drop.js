// A place to drop files, which is also a button to choose them.
import { element } from "../frame/parts.js";

/** Its `files` are those chosen last. */
export function dropZone(name, title, hint, onChange) {
  const picker = element("input", {
    type: "file",
    name,
    multiple: true,
    ariaLabel: title,
    title: "",
  });
  const state = element(
    "span",
    { className: "state" },
    "Drop a file here, or ",
    element("u", {}, "choose one"),
  );
  const zone = element(
    "div",
    { className: "drop", files: [] },
    element("b", {}, title),
    state,
    element("small", {}, hint),
    picker,
  );
  picker.onchange = () => {
    if (!picker.files.length) return;
    zone.files = [...picker.files];
    zone.classList.add("filled");
    state.textContent = `✓ ${zone.files.map((file) => file.name).join(", ")}`;
    onChange?.();
  };
  picker.ondragenter = () => zone.classList.add("over");
  picker.ondragleave = picker.ondrop = () => zone.classList.remove("over");
  return zone;
}

/** In a form that cannot be sent without a file. */
export function requiredDrop(name, title, hint) {
  const zone = dropZone(name, title, hint);
  zone.querySelector("input").required = true;
  return zone;
}

export const THESAURUS_FILES = "SKOS in any RDF format, or a spreadsheet";
export const CORPUS_FILES = "A spreadsheet, CSV, JSON Lines, or text files";
export const RESULT_FILES = "Annif’s results, or a table of document, concept and score";
