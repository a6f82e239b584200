// What visitors see of the chosen thesaurus.
import { get } from "../frame/api.js";
import { ofThesaurus } from "../frame/context.js";
import { notice } from "../frame/parts.js";

function sentences({ public: offered, revision, release, drafts }) {
  if (!offered) return ["Nothing is public: everybody has to sign in."];
  if (!revision) return ["Visitors do not see this thesaurus until you name a release."];
  const state = release
    ? `the release “${release}” (revision ${revision})`
    : `the file as it was loaded in revision ${revision}`;
  return [
    `Visitors see ${state}.`,
    drafts && "Your other changes stay private until you name a release.",
    offered === "corpora" && "They can also read the documents.",
  ];
}

export async function publicationNotice(signal) {
  const publication = await get(ofThesaurus("/publication"), {}, signal);
  return notice(sentences(publication).filter(Boolean).join(" "));
}
