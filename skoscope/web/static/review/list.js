// The list of proposals, in which one is chosen and several may be marked.
import { element } from "../frame/parts.js";
import { gainOf } from "./evidence.js";

const SIGNS = { accepted: "✓", rejected: "✕", withdrawn: "–" };

function remarkOn(proposal) {
  if (proposal.overtaken) return element("span", { className: "badge warning" }, "Overtaken");
  if (proposal.source === "alignment" && proposal.version === 1) return element("small", { title: "Score" }, proposal.evidence.score?.toFixed(2));
  const gain = gainOf(proposal);
  return gain ? element("small", { title: "Measured gain, in points" }, `+${(100 * gain.f1_at_5).toFixed(2)}`) : "";
}

function contentOf(proposal, marked) {
  const { id, state, description, author, source, comments } = proposal;
  const said = comments.filter(({ text }) => text).length;
  const facts = [`No. ${id}`, source === "person" ? author : `${source}, ${author}`, said && `${said} ${said > 1 ? "comments" : "comment"}`];
  const name = marked ? "marked" : state;
  return [
    element("i", { role: "img", ariaLabel: name, title: state === "open" ? "Mark it" : name }, marked ? "•" : SIGNS[state]),
    element("div", {}, element("span", {}, description), element("small", {}, facts.filter(Boolean).join(" · "))),
    remarkOn(proposal),
  ];
}

/** A list with a method `draw({ current, marked, waiting })`: a proposal, and two sets of them.
 *  `groupOf` gives the title that a proposal stands under. Those with the same title follow each other. */
export function proposalList(proposals, { onChoose, onMark, groupOf }) {
  const option = (proposal) =>
    element("li", {
      id: `proposal-${proposal.id}`,
      role: "option",
      onclick({ target }) {
        if (target.matches("i")) onMark(proposal);
        onChoose(proposal);
      },
    });
  const options = new Map(proposals.map((proposal) => [proposal, option(proposal)]));
  const entries = proposals.flatMap((proposal, at) => {
    const opens = groupOf && (at === 0 || groupOf(proposal) !== groupOf(proposals[at - 1]));
    return [opens && element("li", { className: "group", role: "presentation" }, groupOf(proposal)), options.get(proposal)];
  });
  const list = element("ol", { className: "queue", role: "listbox", ariaLabel: "Proposals", tabIndex: 0 }, entries.filter(Boolean));
  const drawn = new Map();

  list.draw = ({ current, marked, waiting }) => {
    for (const [proposal, made] of options) {
      const [chosen, isMarked, busy] = [proposal === current, marked.has(proposal), waiting.has(proposal)];
      Object.assign(made, { className: proposal.state, ariaSelected: chosen, ariaChecked: isMarked, ariaBusy: busy });
      const look = [isMarked, proposal.state, proposal.overtaken, proposal.version, proposal.comments.length].join();
      if (look !== drawn.get(proposal)) made.replaceChildren(...contentOf(proposal, isMarked));
      drawn.set(proposal, look);
    }
    list.setAttribute("aria-activedescendant", options.get(current).id);
  };
  list.reveal = (proposal) => {
    const { offsetTop: top, offsetHeight: height } = options.get(proposal);
    list.scrollTop = Math.min(Math.max(list.scrollTop, top + 2 * height - list.clientHeight), top - height);
  };
  return list;
}
