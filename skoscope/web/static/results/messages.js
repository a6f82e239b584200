// The service's warnings.
import { element } from "../frame/parts.js";
import { plainWords } from "../frame/wording.js";

/** A set that is out of date has a notice of its own, with a remedy. */
export function warnings(messages) {
  const shown = messages.filter((message) => !message.includes(" is out of date: "));
  const line = (message) => element("p", {}, plainWords(message));
  return shown.length ? element("div", { className: "notice" }, shown.map(line)) : "";
}
