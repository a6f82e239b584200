// The chosen proposal, in full.
import { post } from "../frame/api.js";
import { context } from "../frame/context.js";
import { button, element, failure, notice } from "../frame/parts.js";
import { plainWords } from "../frame/wording.js";
import { changeEdits } from "./changing.js";
import { commentForm, commentList } from "./comments.js";
import { beforeAndAfter, consequences, readProposal, routeOf, titleOf } from "./details.js";
import { grounds } from "./evidence.js";
import { isMapping, mappingGrounds } from "./mapping.js";

/** Gives the `elements`, the `comment` form, and `show(proposal)`. `onRead` hears what the service says of one. */
export function proposalPane(onRead, leaving) {
  const [title, body, said] = [element("header"), element("div", { className: "stack" }), element("div")];
  let [current, reading] = [];

  const comment = commentForm(async (proposal, text) => {
    const { comments } = await post(`${routeOf(proposal)}/comments`, { text });
    onRead({ id: proposal.id, comments });
    if (proposal === current) said.replaceChildren(commentList(proposal));
  });

  async function change(proposal, edits) {
    onRead(await changeEdits(proposal, edits));
    if (proposal !== current) return;
    body.closest("[tabindex]").focus({ preventScroll: true });
    show(proposal);
  }

  function overtakenNotice(proposal) {
    const renew = () => change(proposal, proposal.edits);
    const remedy = context.mayEdit
      ? ["Change it or reject it, or ", button("keep it as it is", renew, "small"), " and then accept it."]
      : "An editor can change it or reject it.";
    return notice(element("p", {}, element("b", {}, "Overtaken. "), plainWords(proposal.overtaken)), element("p", {}, remedy));
  }

  function draw(proposal, changes, ...rest) {
    title.replaceChildren(...titleOf(proposal));
    body.replaceChildren(proposal.overtaken ? overtakenNotice(proposal) : "", changes, ...(isMapping(proposal) ? [] : grounds(proposal)), ...rest);
    said.replaceChildren(commentList(proposal));
  }

  async function show(proposal) {
    reading?.abort();
    const signal = AbortSignal.any([(reading = new AbortController()).signal, leaving]);
    if (proposal !== current) {
      comment.show((current = proposal));
      draw(proposal, "");
    }
    try {
      const read = await readProposal(proposal, signal);
      onRead(read);
      if (isMapping(proposal)) draw(proposal, mappingGrounds(proposal, (edits) => change(proposal, edits), signal));
      else draw(proposal, beforeAndAfter(read), ...consequences(proposal, signal));
    } catch (error) {
      if (!signal.aborted) body.append(failure(error));
    }
  }

  return { elements: [title, body, said, context.mayPropose && comment], comment, show };
}
