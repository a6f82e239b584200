// What is being typed outlasts the drawing of a page, or of a part of it.

const TEXT = "textarea, input:is(:not([type]), [type=text], [type=search], [type=number])";

/** For each field that was typed in: what it held before, and each text that was sent from it. */
const earlier = new WeakMap();

addEventListener("beforeinput", ({ target }) => earlier.has(target) || earlier.set(target, new Set([target.value])), true);
addEventListener("change", ({ target }) => earlier.get(target)?.add(target.value), true);

function twinOf(field, part) {
  const twins = field.name ? part.querySelectorAll(`:is(${TEXT})[name="${CSS.escape(field.name)}"]`) : [];
  return twins.length === 1 ? twins[0] : null;
}

/** Whether the user is typing in `former`, in a field that `next` does not have yet. */
export function isAwaited(former, next) {
  const field = document.activeElement;
  return former.contains(field) && field.matches(TEXT) && !twinOf(field, next);
}

/** A browser reports no change for a text that the user did not type in this very field. */
function reportLater(field) {
  const [text, done] = [field.value, new AbortController()];
  const report = ({ type, key }) => {
    if (type === "keydown" && key !== "Enter") return;
    done.abort();
    if (field.value === text) field.dispatchEvent(new Event("change"));
  };
  for (const type of ["blur", "keydown"]) field.addEventListener(type, report, { signal: done.signal });
}

/**
 * Calls `swap`, which puts `next` in the place of `former`. Their fields are paired by name.
 * A field with an `oninput` keeps a draft by itself and gets only the cursor, unless it is a search field.
 */
export function handOver(former, next, swap) {
  const fields = [...former.querySelectorAll(TEXT)];
  const focused = fields.find((field) => field === document.activeElement);
  const cursor = focused && [focused.selectionStart, focused.selectionEnd];
  const hush = (event) => event.stopPropagation(); // Some browsers report a change when a field is removed.
  addEventListener("change", hush, true);
  swap();
  removeEventListener("change", hush, true);
  for (const field of fields) {
    const twin = twinOf(field, next);
    const takesText = twin && (!twin.oninput || twin.type === "search");
    if (takesText && twin.value !== field.value && earlier.get(field)?.has(twin.value)) {
      twin.value = field.value;
      earlier.set(twin, earlier.get(field));
      twin.dispatchEvent(new Event("input", { bubbles: true }));
      if (twin.onchange) reportLater(twin);
    }
    if (twin && field === focused) {
      twin.focus({ preventScroll: true });
      if (cursor[0] !== null) twin.setSelectionRange(...cursor);
    }
  }
}
