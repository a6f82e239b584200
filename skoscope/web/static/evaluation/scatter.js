// Documents by precision and recall. It looks like the report's plot, and its dots can be chosen.
import { counted, element, formatPercent } from "../frame/parts.js";

const SIZE = 400;
const DIRECTIONS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const attribute of Object.entries(attributes)) made.setAttribute(...attribute);
  made.append(...children);
  return made;
}

const [xOf, yOf] = [(recall) => SIZE * recall, (precision) => SIZE * (1 - precision)];
const cross = (recall, precision, name) =>
  shape("path", { class: name, d: `M${xOf(recall)} 0v${SIZE}M0 ${yOf(precision)}h${SIZE}` });

function axes() {
  const tick = (share) => [
    cross(share, share, "grid"),
    shape("text", { x: xOf(share), y: SIZE + 28, "text-anchor": "middle" }, formatPercent(share)),
    shape("text", { x: -14, y: yOf(share) + 4, "text-anchor": "end" }, formatPercent(share)),
  ];
  const title = (text, transform) => shape("text", { class: "axis", "text-anchor": "middle", transform }, text);
  const titles = [
    title("Recall", `translate(${SIZE / 2} ${SIZE + 50})`),
    title("Precision", `translate(-50 ${SIZE / 2}) rotate(-90)`),
  ];
  return shape("g", { "aria-hidden": true }, ...[0, 0.25, 0.5, 0.75, 1].flatMap(tick), ...titles);
}

/** The nearest dot in a direction. One straight ahead goes before one to the side. */
function beyond(dots, from, [right, up]) {
  const distance = ({ recall, precision }) => {
    const [x, y] = [recall - from.recall, precision - from.precision];
    const ahead = x * right + y * up;
    return ahead > 0 ? ahead + 3 * Math.abs(x * up + y * right) : Infinity;
  };
  return dots.reduce((best, dot) => (distance(dot) < distance(best) ? dot : best), from);
}

/** A dot's name in the address. */
const nameOf = ({ precision, recall }) => `${Math.round(100 * precision)}-${Math.round(100 * recall)}`;

/** A figure with a method `mark(name)`. It is one stop for Tab, and the arrow keys move within it. */
export function scatter({ dots, step, ...means }, onChoose) {
  const most = Math.max(...dots.map(({ documents }) => documents));
  const cell = SIZE * step;
  const marks = new Map(dots.map((dot) => [dot, markOf(dot)]));

  function markOf(dot) {
    const text = `Precision ${formatPercent(dot.precision)}, recall ${formatPercent(dot.recall)}: ${counted(dot.documents, "document")}`;
    const made = shape(
      "g",
      {
        class: "dot",
        role: "button",
        tabindex: -1,
        "aria-label": text,
        transform: `translate(${xOf(dot.recall)} ${yOf(dot.precision)})`,
      },
      shape("title", {}, text),
      shape("rect", { x: -cell / 2, y: -cell / 2, width: cell, height: cell, rx: 5 }),
      shape("circle", { r: Math.max(1.5, (cell / 2 - 1) * Math.sqrt(dot.documents / most)) }),
    );
    made.onclick = () => onChoose(nameOf(dot));
    made.onfocus = () => makeStop(dot);
    made.onkeydown = (event) => {
      if (event.altKey) return;
      if (event.key in DIRECTIONS) marks.get(beyond(dots, dot, DIRECTIONS[event.key])).focus();
      else if (["Enter", " "].includes(event.key)) made.onclick();
      else return;
      event.preventDefault();
    };
    return made;
  }

  function makeStop(chosen) {
    for (const [dot, made] of marks) made.tabIndex = dot === chosen ? 0 : -1;
  }

  const box = { viewBox: "-62 -16 484 472", role: "group", "aria-label": "Precision and recall of the documents" };
  const plot = shape("svg", box, axes(), cross(means.mean_recall, means.mean_precision, "mean"), ...marks.values());
  const caption = `Each dot stands for the documents with about the same scores. The largest dot has ${counted(most, "document")}. The dashed lines are the averages. Click a dot, or use the arrow keys and Enter.`;
  return Object.assign(element("figure", { className: "scatter" }, plot, element("figcaption", {}, caption)), {
    mark(name) {
      for (const [dot, made] of marks) made.ariaPressed = nameOf(dot) === name;
      makeStop(dots.find((dot) => nameOf(dot) === name) ?? dots.find((dot) => dot.documents === most));
    },
  });
}
