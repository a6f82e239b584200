// A place to drop files, which is also a button to choose them.
import { element } from "../frame/parts.js";

/** Its `files` are those chosen last. */
export function dropZone(name, title, hint) {
  const picker = element("input", {
    type: "file",
    name,
    multiple: true,
    ariaLabel: title,
    title: "",
  });
  const invitation = ["Drop a file here, or ", element("u", {}, "choose one")];
  const state = element("span", { className: "state" }, invitation);
  const zone = element(
    "div",
    { className: "drop", files: [] },
    element("b", {}, title),
    state,
    element("small", {}, hint),
    picker,
  );
  zone.show = (names) => {
    zone.classList.toggle("filled", names.length > 0);
    state.replaceChildren(...(names.length ? [`✓ ${names.join(", ")}`] : invitation));
  };
  zone.clear = () => {
    [zone.files, picker.value] = [[], ""];
    zone.show([]);
  };
  picker.onchange = (event) => {
    if (!picker.files.length) return event.stopPropagation();
    zone.files = [...picker.files];
    zone.show(zone.files.map((file) => file.name));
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

export const THESAURUS_FILES = "SKOS in any RDF format, MARC 21, or a spreadsheet";
export const CORPUS_FILES = "A table, catalogue or reference records, or text, Word and PDF files";
export const RESULT_FILES = "Annif’s results, a table of document, concept and score, or .key files, also as a zipped folder";
