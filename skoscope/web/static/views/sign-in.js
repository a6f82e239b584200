// Signing in with an access token.
import { get, keepToken, setVisiting } from "../frame/api.js";
import { field, form, input } from "../frame/forms.js";
import { card, element } from "../frame/parts.js";
import { href, origin, place, refresh } from "../frame/router.js";

async function signIn({ token }) {
  setVisiting(false);
  keepToken(token.trim());
  await get("/me").catch((error) => {
    keepToken(null);
    throw error;
  });
  const { view, params } = place();
  if (view === "sign-in") history.replaceState(null, "", origin(params)?.href ?? href("start"));
  await refresh();
}

export default function show(page) {
  const token = input("token", {
    type: "password",
    required: true,
    autocomplete: "current-password",
  });
  const lead = element(
    "p",
    { className: "lead" },
    "If you started Skoscope yourself, open the link that it printed in the terminal. " +
      "Otherwise, whoever runs it can give you an access token.",
  );
  page.append(card("Sign in", lead, form([field("Access token", token)], "Sign in", signIn)));
  token.focus();
}
