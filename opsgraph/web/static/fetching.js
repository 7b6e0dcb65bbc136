// Scripts only move what the server rendered, so text is escaped in one place.

export async function fetchPage(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(await causeOf(response));
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

export async function causeOf(response) {
  const { error } = await response.json();
  return `${error.cause} ${error.remedy}`.trim();
}

let asked = 0;
let shown = 0;

/** Bring this page's `data-live` parts up to date. An answer that was overtaken is dropped. */
export async function refresh(address, options) {
  const turn = ++asked;
  const page = await fetchPage(address, options);
  if (turn < shown) return;
  shown = turn;
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && !fresh.isEqualNode(part)) part.replaceWith(fresh);
  }
}

/** Run `work` once typing pauses, and abort a run that a newer one overtakes. */
export function latest(work, milliseconds) {
  let timer, running;
  return (...given) => {
    clearTimeout(timer);
    running?.abort();
    const { signal } = (running = new AbortController());
    timer = setTimeout(() => work(signal, ...given).catch(ignoreAbort), milliseconds);
  };
}

function ignoreAbort(error) {
  if (error.name !== "AbortError") throw error;
}
