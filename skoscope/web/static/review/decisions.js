// Sending decisions on proposals.
import { post } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";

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

  /** Undoing its revision reopens an accepted proposal. The latest is undone first. */
  async function reopen(proposals) {
    const [accepted, others] = [true, false].map((is) => proposals.filter(({ state }) => (state === "accepted") === is));
    const { done, refused } = others.length ? await decide("reopen", others) : { done: [], refused: [] };
    for (const { id, revision } of accepted.toSorted((a, b) => b.revision - a.revision)) {
      try {
        info.revision = (await post(`${route}/undo`, { revision })).revision;
        done.push({ id, state: "open", revision: null, reviewer: null });
      } catch (error) {
        refused.push({ id, reason: error.message });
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
