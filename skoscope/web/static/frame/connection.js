// Noticing that the service answers again, and taking back the messages that say it does not.
import { get, UNREACHABLE } from "./api.js";
import { toast } from "./parts.js";
import { refresh } from "./router.js";

const EVERY = 2000;

const complaints = () =>
  [...document.querySelectorAll(".notice.error, .toast")].filter(({ textContent }) => textContent.includes(UNREACHABLE));

/** A part of the page that could not be drawn is drawn again. What the user had asked for is not done unasked. */
async function recover() {
  const all = complaints();
  const ofActions = all.filter((each) => each.closest("dialog, form, .outcome, .toast, .translation"));
  for (const each of ofActions.filter((each) => !each.matches(".toast"))) {
    each.classList.remove("error");
    each.textContent = "Skoscope answers again. Please try once more.";
  }
  if (ofActions.some((each) => each.matches(".toast"))) toast("Skoscope answers again. Please try once more.");
  if (ofActions.length < all.length) await refresh();
}

export function watchConnection() {
  let watching = false;
  addEventListener("serviceaway", async () => {
    if (watching) return;
    watching = true;
    const isAway = () => get("/me").then(() => false, (error) => error.detail === UNREACHABLE);
    do await new Promise((resume) => setTimeout(resume, EVERY));
    while (complaints().length && (await isAway()));
    watching = false;
    await recover();
  });
}
