// Changes that were made directly in Neo4j, and are no revision yet.
import { get, post } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { button, card, confirmed, element, notice, row, toast } from "../frame/parts.js";
import { refresh } from "../frame/router.js";
import { changesTable } from "./changes.js";
import { warnings } from "./messages.js";

const SHOWN = 100;

/** A card, or nothing if none waits. */
export async function waitingChanges(signal) {
  if ((await get("/status", {}, signal)).graph !== "Neo4j") return "";
  const { error, waiting } = await get("/graph", {}, signal);
  if (error) return warnings([error]);
  if (!waiting.some(({ thesaurus }) => thesaurus === context.thesaurus)) return "";
  if (!context.mayEdit) return notice("Changes that were made directly in Neo4j are waiting for an editor.");
  const sync = (body) => post(ofThesaurus("/sync"), body, { signal });
  const found = await sync({ dry_run: true });
  if (!found.changes.length && !found.warnings.length) return "";
  async function settle(body, message) {
    await sync(body);
    await refresh();
    toast(message);
  }
  async function discard() {
    const text = "Neo4j is set back to the latest revision. This cannot be undone.";
    if (await confirmed("Discard the changes made in Neo4j?", text, "Discard them"))
      await settle({ discard: true }, "Discarded.");
  }
  const doubtful = found.outcome === "waiting";
  return card(
    "Changes are waiting in Neo4j",
    element(
      "p",
      { className: "muted" },
      "They were made directly in the database, and are not part of the thesaurus yet.",
    ),
    warnings(found.warnings),
    doubtful &&
      element(
        "p",
        {},
        "Taking them in leaves out what is invalid, and retires concepts that are in use instead of deleting them.",
      ),
    found.changes.length > 0 && changesTable(found.changes.slice(0, SHOWN)),
    found.changes.length > SHOWN && element("small", {}, `These are the first ${SHOWN} of ${found.changes.length}.`),
    row(
      button(
        doubtful ? "Take them in all the same" : "Take them in",
        () => settle({ confirm: doubtful }, "Taken in."),
        "primary",
      ),
      button("Discard", discard),
    ),
  );
}
