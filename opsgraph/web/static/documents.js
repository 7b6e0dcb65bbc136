// Dropping files, the question about a name that is taken, and progress.

import { causeOf, refresh } from "./fetching.js";

const form = document.getElementById("upload");
const notes = document.getElementById("upload-notes");
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

function note(text, kind = "") {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  line.className = `callout ${kind}`;
  return notes.appendChild(line);
}

async function isTaken(name) {
  const response = await fetch(`/api/v1/upload-name?${new URLSearchParams({ name })}`);
  if (!response.ok) throw new Error(await causeOf(response));
  return (await response.json()).taken;
}

/** The name to upload a file under and whether it is a new version, or null to skip it. */
async function settleName(name) {
  const dialog = document.getElementById("taken");
  const other = document.getElementById("other-name");
  while (await isTaken(name)) {
    document.getElementById("taken-name").textContent = name;
    other.value = name.replace(/(\.[^.]*)?$/, " (2)$1");
    dialog.returnValue = "";
    dialog.showModal();
    await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
    if (dialog.returnValue === "version") return { name, isVersion: true };
    if (dialog.returnValue !== "rename") return null;
    name = other.value;
  }
  return { name, isVersion: false };
}

let unsent = 0;
const stillToSend = () => `${unsent} to go; keep this page open.`;

async function send(file) {
  const limit = Number(form.dataset.megabytes);
  if (file.size > limit * 2 ** 20) throw new Error(`It is larger than ${limit} MB.`);
  const settled = await settleName(file.name);
  if (!settled) return;
  const body = new FormData();
  body.append("file", file, settled.name);
  body.append("new_version", settled.isVersion);
  const line = note(`Sending ${settled.name}… ${stillToSend()}`);
  try {
    for (;;) {
      const response = await fetch("/api/v1/documents", { method: "POST", body });
      if (response.ok) return;
      if (response.status !== 429) throw new Error(await causeOf(response));
      line.textContent = `${settled.name} waits for the model's rate limit. ${stillToSend()}`;
      await pause(Number(response.headers.get("Retry-After")));
    }
  } finally {
    line.remove();
  }
}

let sending = Promise.resolve();
function sendAll(files) {
  notes.querySelectorAll(".bad").forEach((line) => line.remove());
  unsent += files.length;
  for (const file of files) {
    sending = sending
      .then(() => send(file))
      .then(() => refresh(location.href))
      .catch((error) => note(`${file.name}: ${error.message}`, "bad"))
      .finally(() => unsent--);
  }
}

if (form) {
  form.elements.files.addEventListener("change", ({ target }) => {
    sendAll([...target.files]);
    target.value = "";
  });
  for (const name of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(name, (event) => {
      event.preventDefault();
      form.classList.toggle("over", name === "dragover");
      if (name === "drop") sendAll([...event.dataTransfer.files]);
    });
  }
}

async function watch() {
  // A server that is restarting answers again later, and goes on with its uploads.
  if (document.querySelector("[data-busy]")) await refresh(location.href).catch(console.warn);
  setTimeout(watch, 700);
}
watch();
