// The catalogue's records go in, and come back with a set's subjects.
import { download, path, post, send } from "../frame/api.js";
import { context, ofCorpus } from "../frame/context.js";
import { field, form, input } from "../frame/forms.js";
import { progress, uploadAll } from "../frame/jobs.js";
import { card, element, notice } from "../frame/parts.js";
import { requiredDrop } from "../start/drop.js";
import { sentences } from "../start/reading.js";
import { setField } from "./sets.js";

const TITLE = "Subjects for your catalogue";

export function marcCard(sets) {
  const zone = requiredDrop("records", "The catalogue’s records", "MARC 21, as ISO 2709 or MARCXML");
  zone.querySelector("input").multiple = false;
  const state = element("div", { className: "outcome", role: "status" });

  async function save({ marc_set: set, top, source, agency }) {
    const [file] = zone.files;
    const bar = progress("Adding the subjects");
    state.replaceChildren(bar);
    let upload;
    try {
      [upload] = await uploadAll([file], bar);
      const body = {
        upload,
        top: Number(top) || null,
        source: source.trim() || null,
        agency: agency.trim() || null,
        thesaurus: context.thesaurus,
      };
      const route = ofCorpus(path`/sets/${set}/marc`);
      const { summary, warnings } = await post(`${route}/summary`, body);
      bar.signal.throwIfAborted();
      const name = file.name.replace(/\.(gz|zip)$/, "").replace(/(\.[^.]*)?$/, "-with-subjects$1");
      await download(route, name, { body, signal: bar.signal });
      state.append(
        sentences([...summary, `${name} is in your downloads.`], "sentences"),
        warnings.length ? notice(sentences(warnings, "sentences")) : "",
      );
    } finally {
      bar.remove();
      if (upload) send("DELETE", path`/uploads/${upload}`).catch(() => {});
    }
  }

  const controls = [
    setField("Concepts", "marc_set", sets, sets[0].own, () => {}),
    field("Best concepts of a record", input("top", { type: "number", min: 1, placeholder: "All" })),
    field("Vocabulary code ($2)", input("source", { placeholder: "Automatic, or type stw" })),
    field("Your library’s code (883 $q)", input("agency", { placeholder: "None" })),
  ];
  const about = `Give the records that the documents of ${context.corpus} came from. You get a copy with the subjects as 6XX fields. The rest of each record stays as it is.`;
  const fields = [
    element("p", { className: "muted" }, about),
    zone,
    element("div", { className: "controls" }, controls),
    state,
  ];
  return Object.assign(card(TITLE, form(fields, "Add subjects and download", save)), {
    ariaLabel: TITLE,
  });
}
