// The comments on a proposal, and writing one.
import { context } from "../frame/context.js";
import { field, form } from "../frame/forms.js";
import { element, formatDate } from "../frame/parts.js";
import { part, typed } from "./evidence.js";

const ACTIONS = { comment: "wrote", changed: "changed it" };

export function commentList({ comments }) {
  const entry = ({ author, time, action, text }) =>
    element(
      "li",
      {},
      element("small", {}, `${author} ${ACTIONS[action] ?? `${action.replace("withdrawn", "withdrew")} it`} · ${formatDate(time)}`),
      text && typed(text),
    );
  return comments.length ? part("Comments", element("ol", { className: "comments" }, comments.map(entry))) : "";
}

/** A form that keeps an unsent comment for each proposal, for as long as the tab is open. */
export function commentForm(onSend) {
  const owner = JSON.stringify([context.me.name, context.thesaurus]);
  const keyOf = ({ id }) => `skoscope-comment ${owner} ${id}`;
  const draftOf = (proposal) => sessionStorage.getItem(keyOf(proposal)) ?? "";
  let current;
  const text = element("textarea", { name: "comment", rows: 2, required: true });
  text.oninput = () => sessionStorage.setItem(keyOf(current), text.value);
  text.onkeydown = ({ key, ctrlKey, metaKey }) => void (key === "Enter" && (ctrlKey || metaKey) && made.requestSubmit());

  /** What was typed while the comment was on its way stays. */
  function sent(proposal, comment) {
    const draft = draftOf(proposal);
    if (draft.startsWith(comment)) sessionStorage.setItem(keyOf(proposal), draft.slice(comment.length));
    if (proposal === current) text.value = draftOf(proposal);
  }
  async function send({ comment }) {
    const proposal = current;
    await onSend(proposal, comment);
    sent(proposal, comment);
  }
  const hint = context.mayEdit && "If you accept or reject now, the comment goes with your decision.";
  const made = form([field("Your comment", text, hint)], "Comment", send);
  made.querySelector(".primary").classList.remove("primary");
  return Object.assign(made, {
    draftOf,
    sent,
    write: () => text.focus(),
    show: (proposal) => (text.value = draftOf((current = proposal))),
  });
}
