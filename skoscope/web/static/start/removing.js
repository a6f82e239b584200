// Buttons that remove something for good, after a question.
import { path, Problem, send } from "../frame/api.js";
import { context } from "../frame/context.js";
import { field, form, input } from "../frame/forms.js";
import { button, confirmed, dialog, element, toast } from "../frame/parts.js";
import { href, refresh } from "../frame/router.js";

const UNCONFIRMED = 409;

function removeButton(name, text, onClick) {
  const made = context.mayEdit && button(text, onClick, "quiet small");
  return made && Object.assign(made, { ariaLabel: `Remove ${name}` });
}

/** The address may name what is gone, so it is left to choose anew. */
async function remove(name, route, query) {
  await send("DELETE", route, { query });
  history.replaceState(null, "", href("start", { thesaurus: null, corpus: null }));
  await refresh();
  toast(`${name} is removed.`);
}

export function removal(name, route, consequence, text = "Remove") {
  return removeButton(name, text, async () => {
    if (await confirmed(`Remove ${name}?`, `${consequence} This cannot be undone.`, "Remove"))
      await remove(name, route);
  });
}

/** The service's refusal of an unconfirmed request says what would go. */
export function thesaurusRemoval(name) {
  const route = path`/thesauri/${name}`;
  return removeButton(name, "Remove", async () => {
    const refusal = await send("DELETE", route).catch((error) => error);
    if (refusal.status !== UNCONFIRMED) throw refusal;
    const submit = async ({ typed }) => {
      if (typed.trim() !== name.trim()) throw new Problem(422, `The name to type is ${name}.`);
      await remove(name, route, { confirm: true });
      box.close();
    };
    const question = form(
      field("To confirm, type its name", input("typed", { required: true })),
      "Remove",
      submit,
      button("Cancel", () => box.close()),
    );
    question.querySelector(".primary").classList.replace("primary", "danger");
    const box = dialog(
      `Remove ${name}?`,
      element("p", {}, `${refusal.message} Documents and their manual subjects stay.`),
      question,
    );
  });
}
