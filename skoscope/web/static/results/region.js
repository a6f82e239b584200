// Parts of a view that are drawn again only when their own choices change.
import { busy, element, failure } from "../frame/parts.js";
import { handOver } from "../frame/typed.js";

/**
 * A box with a method `show(choices)`. `draw(choices, signal)` promises its content.
 * The former content stays, dimmed, until the new one is there.
 */
export function region(draw, leaving, waiting) {
  const box = element("div", { className: "region stack" }, waiting !== "" && busy(waiting));
  let [shown, running] = [];
  box.show = async (choices) => {
    if (shown === (shown = JSON.stringify(choices))) return;
    running?.abort();
    running = new AbortController();
    const signal = AbortSignal.any([running.signal, leaving]);
    box.ariaBusy = true;
    const content = await draw(choices, signal).catch((error) => signal.aborted || failure(error));
    if (signal.aborted) return;
    const focused = box.contains(document.activeElement) && document.activeElement;
    handOver(box, box, () => box.replaceChildren(...[content].flat().filter(Boolean)));
    box.ariaBusy = false;
    if (focused && !box.contains(document.activeElement)) keepFocus(box, focused);
  };
  return box;
}

/** A region that is drawn once. `drawn` promises that it is. */
export function part(draw, leaving, waiting) {
  const box = region(draw, leaving, waiting);
  return Object.assign(box, { drawn: box.show({}) });
}

function keepFocus(box, former) {
  const twin =
    former.name && box.querySelector(`[name="${CSS.escape(former.name)}"]:is(:checked, :not([type="radio"]))`);
  (twin || Object.assign(box, { tabIndex: -1 })).focus({ preventScroll: true });
}
