// The first page: files go in here, and later it shows what the workspace holds.
import { context } from "../frame/context.js";
import { card, element, empty, heading, link, styles } from "../frame/parts.js";
import { href } from "../frame/router.js";
import { addingForm } from "../start/adding.js";
import { holdings } from "../start/holdings.js";

const PROMISE =
  "Give Skoscope a thesaurus and some documents. It shows where the two fit, where they do not, and what to change.";

export default async function show(page, { signal }) {
  const [held] = await Promise.all([holdings(signal), styles("start")]);
  // A file that misses its zone would take the page's place.
  const ignore = (event) => event.target.type === "file" || event.preventDefault();
  for (const type of ["dragover", "drop"]) addEventListener(type, ignore, { signal });
  if (held.length) {
    const onward = context.thesaurus && link("Open the map", href("map"), "button primary");
    page.append(
      heading("This workspace", "", onward),
      ...held,
      context.mayEdit ? card("Add a thesaurus or documents", addingForm()) : "",
    );
  } else if (context.mayEdit) {
    const title = element("h1", {}, "How well does your thesaurus fit your documents?");
    page.append(
      element(
        "div",
        { className: "welcome" },
        title,
        element("p", { className: "lead" }, PROMISE),
        card("", addingForm()),
      ),
    );
  } else {
    page.append(empty("Nothing is here yet", "An editor can add a thesaurus."));
  }
}
