// Choosing a language, which may be one that the thesaurus does not have yet.
import { context } from "./context.js";
import { field, input, select } from "./forms.js";
import { element, languageName } from "./parts.js";

const OTHER = "+";

/**
 * `onChange` hears a tag. For another language it hears each key pressed or, with `whenDone`, only the finished tag.
 * A contributor for named languages is offered no other.
 */
export function languageField(label, name, tags, value, onChange, { whenDone = false } = {}) {
  const code = input(`new-${name}`, {
    required: true,
    size: 12,
    pattern: "[A-Za-z]{2,3}([_\\-][A-Za-z0-9]{2,8})*",
    title: "A language code, such as fr or pt-BR",
    placeholder: "such as fr",
  });
  const tell = () => onChange(code.value.trim().toLowerCase());
  if (whenDone) code.onchange = () => code.reportValidity() && tell();
  else code.oninput = tell;
  const other = field("Code of the new language", code);
  const ask = (asking) => {
    other.hidden = code.disabled = !asking;
    if (asking) code.focus();
  };
  const options = [...new Set(tags)].map((tag) => [tag, languageName(tag)]);
  if (!context.ownLanguages) options.push([OTHER, "Another language…"]);
  const choice = select(name, options, value ?? OTHER, (tag) => {
    ask(tag === OTHER);
    if (tag !== OTHER) onChange(tag);
    else if (!whenDone) tell();
  });
  ask(choice.value === OTHER);
  return element("div", { className: "controls" }, field(label, choice), other);
}
