// Sending decisions on proposals.
import { get, post } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { confirmed, counted } from "../frame/parts.js";
import { refresh } from "../frame/router.js";

/** For the thesaurus that is chosen now. Each method gives `{ done, refused }`. */
export function decisions() {
  const [info, route] = [context.thesaurusInfo, ofThesaurus()];
  const decide = (verb, proposals, rest) =>
    post(`${route}/proposals/${verb}`, { ids: proposals.map(({ id }) => id), ...rest });

  /** Only the version that the reviewer saw is accepted. */
  async function accept(proposals, comment) {
    const versions = Object.fromEntries(proposals.map(({ id, version }) => [id, version]));
    const decided = await decide("accept", proposals, { comment, versions });
    info.revision = Math.max(info.revision, ...decided.done.map(({ revision }) => revision));
    return decided;
  }

  /** Mappings that were accepted together are undone together, so the reviewer is asked first. */
  async function reopenedWith(some) {
    if (some[0].source !== "alignment") return 0;
    const { accepted_with: others } = await get(`${route}/proposals/${some[0].id}`, { check: false });
    const beyond = others + 1 - some.length;
    const text = `It was accepted together with ${counted(beyond, "other")}. All of them would be open again.`;
    if (beyond && !(await confirmed("Undo all?", text, "Undo all")))
      throw new Error("To take back this mapping alone, remove it on the concept’s page.");
    return beyond;
  }

  /** Undoing its revision reopens an accepted proposal. The latest is undone first. */
  async function reopen(proposals) {
    const [accepted, others] = [true, false].map((is) => proposals.filter(({ state }) => (state === "accepted") === is));
    const { done, refused } = others.length ? await decide("reopen", others) : { done: [], refused: [] };
    for (const [revision, some] of [...Map.groupBy(accepted, ({ revision }) => revision)].toSorted(([a], [b]) => b - a)) {
      try {
        const beyond = await reopenedWith(some);
        info.revision = (await post(`${route}/undo`, { revision })).revision;
        done.push(...some.map(({ id }) => ({ id, state: "open", revision: null, reviewer: null })));
        if (beyond) await refresh();
      } catch (error) {
        refused.push(...some.map(({ id }) => ({ id, reason: error.message })));
      }
    }
    return { done, refused };
  }

  return {
    accept,
    reopen,
    reject: (proposals, comment) => decide("reject", proposals, { comment }),
    withdraw: (proposals, comment) => decide("withdraw", proposals, { comment }),
  };
}
