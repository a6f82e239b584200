// The editor in which a query is written: CodeMirror, from vendor/.
import { element } from "../frame/parts.js";

const FOLDER = "/static/vendor/codemirror";
const PLACE = /mistake at line (\d+), column (\d+)\./;

const added = (tag, properties) =>
  new Promise((onload, fail) => {
    const onerror = () => fail(new Error("The editor could not be loaded. Reload the page."));
    document.head.append(element(tag, { ...properties, onload, onerror }));
  });

let loading;

/** The scripts are no modules. They run in the order in which they are added. */
export function loadEditor() {
  const scripts = ["lib/codemirror", "mode/cypher/cypher", "mode/sparql/sparql", "addon/edit/matchbrackets"];
  return (loading ??= Promise.all([
    added("link", { rel: "stylesheet", href: `${FOLDER}/lib/codemirror.css` }),
    ...scripts.map((name) => added("script", { src: `${FOLDER}/${name}.js`, async: false })),
  ]));
}

/** One text for each language, each with its own cursor and its own undo. */
const texts = new Map();

/** Tab leaves the editor, as it leaves any other field. */
export function queryEditor(onType) {
  const box = element("div", { className: "editor" });
  const editor = CodeMirror(box, {
    theme: "skoscope",
    lineNumbers: true,
    lineWrapping: true,
    matchBrackets: true,
    screenReaderLabel: "Query",
    extraKeys: { Tab: false, "Shift-Tab": false },
  });
  const unmark = () => editor.getAllMarks().forEach((mark) => mark.className === "mistake" && mark.clear());
  editor.on("changes", () => {
    unmark();
    onType();
  });
  new ResizeObserver(() => editor.refresh()).observe(box);

  return Object.assign(box, {
    text: () => editor.getValue(),
    /** Shows a language's text. A new text takes its place, and Ctrl+Z brings the former one back. */
    open(language, text) {
      if (!texts.has(language)) texts.set(language, CodeMirror.Doc(text, language));
      const own = texts.get(language);
      if (own !== editor.getDoc()) {
        own.getEditor()?.swapDoc(CodeMirror.Doc(""));
        editor.swapDoc(own);
      }
      if (text !== editor.getValue()) editor.setValue(text);
    },
    insert(text) {
      editor.replaceSelection(text);
      editor.focus();
    },
    /** Underlines the word at the place that the message names. It counts code points, and the editor does not. */
    markMistake(message) {
      unmark();
      const [, row, column] = message.match(PLACE) ?? [];
      const characters = Array.from(editor.getLine(row - 1) ?? "");
      if (!characters.length) return;
      const at = Math.min(column, characters.length) - 1;
      const [line, ch] = [row - 1, characters.slice(0, at).join("").length];
      const [word] = characters.slice(at).join("").match(/^([\p{L}\p{N}_]+|.)/u);
      editor.markText({ line, ch }, { line, ch: ch + word.length }, { className: "mistake" });
      editor.scrollIntoView({ line, ch });
    },
  });
}
