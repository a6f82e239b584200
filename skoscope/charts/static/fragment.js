// A browser keeps a hash URI's fragment to itself, so the document's page has to pass it on.
function follow() {
  if (!location.hash) return;
  const query = new URLSearchParams(location.search);
  query.set("uri", document.querySelector(".uri").textContent + location.hash);
  location.replace(`/data?${query}`);
}

addEventListener("hashchange", follow);
follow();
