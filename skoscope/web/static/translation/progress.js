// How far each language has come.
import { element, formatNumber, languageName, link } from "../frame/parts.js";
import { hrefWith } from "../frame/router.js";

/** Each count leads to its list. */
export function progressOf(languages, { source, target }) {
  const entry = ({ language, concepts, translated, missing, missing_notes, changed }) => {
    const count = (number, state, text) => {
      if (!number) return null;
      const words = `${formatNumber(number)} ${text}`;
      return language === source ? element("span", {}, words) : link(words, hrefWith({ target: language, state, offset: null }));
    };
    const name = languageName(language);
    return element(
      "li",
      { className: language === target ? "chosen" : "" },
      element("b", {}, name),
      element("span", {}, `${Math.floor((100 * translated) / (concepts || 1))}%`),
      element("progress", { max: concepts, value: translated, ariaLabel: `Translated into ${name}` }),
      element(
        "small",
        {},
        element("span", {}, `${formatNumber(translated)} of ${formatNumber(concepts)}`),
        count(missing, "missing", "without a label"),
        count(missing_notes, "missing-notes", "with notes missing"),
        count(changed, "changed", "with a changed source"),
      ),
    );
  };
  return element("ul", { className: "languages", ariaLabel: "Progress" }, languages.map(entry));
}
