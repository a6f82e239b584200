// Work that takes a while, with its progress.
import { get, path, post, Problem, send, upload } from "./api.js";
import { button, element } from "./parts.js";

/** A bar with a Cancel button, which aborts its `signal`. So does `leaving`. */
export function progress(title, leaving) {
  const cancelled = new AbortController();
  const [bar, name, step] = [
    element("progress", { ariaLabel: title }),
    element("b", {}, title),
    element("small"),
  ];
  const cancel = button("Cancel", () => cancelled.abort(), "quiet");
  return Object.assign(element("div", { className: "progress" }, name, step, bar, cancel), {
    signal: AbortSignal.any([cancelled.signal, leaving].filter(Boolean)),
    retitle: (text) => (name.textContent = bar.ariaLabel = text),
    report(text, share) {
      step.textContent = text;
      if (Number.isFinite(share)) bar.value = share;
      else bar.removeAttribute("value");
    },
  });
}

/** Sends files, and gives the ids by which a job names them. */
export async function uploadAll(files, bar) {
  const ids = [];
  for (const file of files) {
    const onProgress = (share) => bar.report(`Sending ${file.name}`, share);
    ids.push((await upload(file, { onProgress, signal: bar.signal })).id);
  }
  return ids;
}

/** Starts a job and gives its result. It is cancelled when the bar's signal aborts. */
export async function runJob(route, body, bar) {
  return awaitJob(await post(route, body), bar);
}

/** The same for a job that is under way. Its failure may have a `reading` or `conflicts`. */
export async function awaitJob(job, bar) {
  const own = path`/jobs/${job.id}`;
  for (
    let pause = 40;
    ["queued", "running"].includes(job.state);
    pause = Math.min(400, pause * 1.3)
  ) {
    if (bar.signal.aborted) await send("DELETE", own);
    bar.signal.throwIfAborted();
    bar.report(
      job.step || (job.state === "queued" ? "Waiting for its turn" : "Starting"),
      job.done / job.total,
    );
    await new Promise((resume) => setTimeout(resume, pause));
    job = await get(own);
  }
  if (job.state === "done") return job.result;
  const failed = new Problem(422, job.error ?? "The job was cancelled.");
  throw Object.assign(failed, { reading: job.reading, conflicts: job.conflicts });
}
