// The service's messages, for people who use no command line.

const TO_TYPE = /(^|\s)--[a-z]|`[a-z_= ]+`|\b(with|run|documents): [a-z]/;

/** Remedies that the workbench has a control for. */
const CONTROLS = [
  [/Use `top` to keep only its best \d+ concepts?/, "Choose fewer under “Concepts of each document”"],
  [/Settle each with `choose`.*/, "Settle them at Start, under “Load a new release”."],
  [/(of them|remove them), use `replace`/, "$1, tick “Replace documents”"],
  [/last of each with `replace`/, "last of each by ticking “Replace documents”"],
  [/With `subjects=false`, replaced/, "If you tick “Leave the subjects out”, replaced"],
  [/, run: index .*/, ", press Index beside the corpus."],
  [/give it with `source`/, "enter it as the vocabulary code"],
  [/, use `replace`/, ", open “Load a new release” and tick “Replace everything”"],
  [/, load it under another `name`/, ", add it at Start under another name"],
  [/take it back with: undo .*/, "undo it under History."],
  [/, use `subjects=false`/, ", tick “Leave the subjects out” under More options"],
  [
    /(?<=\. )[A-Z][^.`]*`(text_columns|id_column|subjects_column|columns)`.*/s,
    "Choose the role of each column below.",
  ],
  [/another name with `name`/, "another name"],
  [/another `name`/, "another name"],
  [/([Ss]et) `language`/, "$1 the language"],
  [/(Make it|Give it some|Refresh it) with: index .*/, "Index the corpus at Start."],
  [/Add one with: corpus add/, "Add one at Start."],
  [/, export the corpus\./, ", download “The documents”."],
  [/Make one with: train .*/, "Train one at Start."],
  [/Train it again with `replace`/, "Remove it at Start, and train it again"],
  [/List them with: mappings check.*/, "They are listed under Mappings."],
  [/, or name a file with `mappings`/, ", or choose a file of mappings"],
  [/Take those changes in with sync.*/, "Try again in a moment, or settle them under History."],
];

const toType = (text) => TO_TYPE.test(text.replace(/"[^"]*"/g, '""'));

/** Without its alternatives, if the rest can be followed here. */
function followable(sentence) {
  if (!toType(sentence)) return sentence;
  const [first] = sentence.split(/, or |; /);
  return toType(first) ? "" : `${first}.`;
}

/** The cause always stays. Of the remedies, those go that tell what to type. */
export function plainWords(message) {
  const reworded = CONTROLS.reduce((text, pair) => text.replace(...pair), message);
  const [cause, ...remedies] = reworded.split(/(?<=\.) (?=[A-Z])|(?=\n[A-Z])/);
  return [followable(cause) || cause, ...remedies.map(followable)].filter(Boolean).join(" ");
}
