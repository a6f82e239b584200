// Talking to the service.
import { plainWords } from "./wording.js";

const TOKEN = "skoscope-token";
const VISITING = "skoscope-visiting";
export const UNREACHABLE = "Skoscope does not answer. Check that it is still running, and try again.";

/** A refusal, whose message can be shown as it is. `detail` has the service's own words. It may have `headers`. */
export class Problem extends Error {
  name = "Problem";

  constructor(status, detail) {
    super(plainWords(detail));
    Object.assign(this, { status, detail });
  }
}

const keptToken = () => sessionStorage.getItem(TOKEN) ?? localStorage.getItem(TOKEN);

export const hasToken = () => keptToken() !== null;

/** A typed token is kept for this tab. That of a link ends with the service, and serves all tabs. */
export function keepToken(token, { allTabs = false } = {}) {
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(TOKEN);
  if (token) (allTabs ? localStorage : sessionStorage).setItem(TOKEN, encodeURIComponent(token));
}

/** Whether this tab holds its token back, to see what visitors see. */
export const isVisiting = () => VISITING in sessionStorage;

export function setVisiting(visiting) {
  if (visiting) sessionStorage.setItem(VISITING, "");
  else sessionStorage.removeItem(VISITING);
}

/** A tag for templates: path`/corpora/${name}` escapes the name. */
export function path(texts, ...values) {
  return String.raw(texts, ...values.map(encodeURIComponent));
}

/** Empty values are left out, and a list repeats its name. */
function addressOf(route, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value].flat().map((v) => [name, v]),
  );
  const fields = new URLSearchParams(pairs.filter(([, value]) => (value ?? "") !== ""));
  return `/api/v1${route}${fields.size ? `?${fields}` : ""}`;
}

function credentials() {
  return hasToken() && !isVisiting() ? { Authorization: `Bearer ${keptToken()}` } : {};
}

function unreachable() {
  dispatchEvent(new Event("serviceaway"));
  return new Problem(0, UNREACHABLE);
}

function problemOf(status, type, text) {
  const explained = type?.startsWith("application/problem+json");
  if (!explained && [502, 503].includes(status)) return unreachable(); // A proxy answers in its place.
  return new Problem(
    status,
    explained ? JSON.parse(text).detail : `The server answered with status ${status}.`,
  );
}

/** The raw response. The browser itself keeps answers and checks their ETags. */
export async function request(method, route, { query, body, signal, ifMatch } = {}) {
  const headers = credentials();
  const isFile = body instanceof Blob;
  if (body !== undefined)
    headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
  if (ifMatch) headers["If-Match"] = ifMatch;
  const options = { method, headers, signal, body: isFile ? body : JSON.stringify(body) };
  const response = await fetch(addressOf(route, query), options).catch((error) => {
    throw error.name === "AbortError" ? error : unreachable();
  });
  if (response.ok) return response;
  const { status, headers: answered } = response;
  throw Object.assign(problemOf(status, answered.get("Content-Type"), await response.text()), { headers: answered });
}

export async function send(method, route, options) {
  const response = await request(method, route, options);
  return response.status === 204 ? null : response.json();
}

export const get = (route, query, signal) => send("GET", route, { query, signal });
export const post = (route, body, options) => send("POST", route, { body, ...options });

/** The items of every page of a list. */
export async function getAll(route, query, signal) {
  const items = [];
  for (const limit = 1000; ;) {
    const page = await get(route, { ...query, offset: items.length, limit }, signal);
    items.push(...page.items);
    if (page.items.length < limit) return items;
  }
}

/** Saves the answer as a file, and gives the service's warnings about it. With a `body`, the request is a POST. */
export async function download(route, name, options = {}) {
  const response = await request(options.body ? "POST" : "GET", route, options);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return JSON.parse(response.headers.get("Skoscope-Warnings") ?? "[]");
}

/** `onProgress` hears the share that is sent, which fetch cannot tell. */
export function upload(file, { onProgress, signal } = {}) {
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open("POST", addressOf("/uploads", { name: file.name }));
    const headers = { ...credentials(), "Content-Type": "application/octet-stream" };
    for (const header of Object.entries(headers)) call.setRequestHeader(...header);
    call.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    call.onload = () => {
      if (call.status < 300) resolve(JSON.parse(call.responseText));
      else
        reject(problemOf(call.status, call.getResponseHeader("Content-Type"), call.responseText));
    };
    call.onerror = () =>
      reject(
        new Problem(0, `${file.name} could not be sent. Is it a folder, or has Skoscope stopped?`),
      );
    call.onabort = () => reject(signal.reason);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => call.abort());
    call.send(file);
  });
}
