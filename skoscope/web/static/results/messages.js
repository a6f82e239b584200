// The service's warnings, for people who use no command line.
import { element } from "../frame/parts.js";

const COMMAND = /(^|\s)--[a-z]|`[a-z_=]+`|\b(with|run): /;

/** Without the sentences that tell what to type. */
export function plainWords(message) {
  const sentences = message.split(/(?<=\.) (?=[A-Z])/);
  return sentences.filter((sentence, i) => !i || !COMMAND.test(sentence)).join(" ");
}

/** A set that is out of date has a notice of its own, with a remedy. */
export function warnings(messages) {
  const shown = messages.filter((message) => !message.includes(" is out of date: "));
  const line = (message) => element("p", {}, plainWords(message));
  return shown.length ? element("div", { className: "notice" }, shown.map(line)) : "";
}
