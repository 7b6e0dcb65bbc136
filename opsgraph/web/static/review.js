// The effect of each answer, fetched once the page is shown, and correcting a value in its cell.

import { fetchPage, latest } from "./fetching.js";

const choices = document.getElementById("choices");
const correction = document.getElementById("correct");

async function showEffect(place, fields, signal) {
  place.textContent = "Working out the effect…";
  try {
    const body = new URLSearchParams(fields);
    const page = await fetchPage("/review/effect", { method: "POST", body, signal });
    place.replaceChildren(...page.getElementById("effect").children);
  } catch (error) {
    if (signal.aborted) return;
    const cause = Object.assign(document.createElement("span"), { textContent: error.message });
    cause.className = "unresolved";
    place.replaceChildren(cause);
  }
}

// One at a time, and none once a decision is on its way: each holds the ledger's write lock.
async function showChoicesEffects() {
  const leaving = new AbortController();
  document.addEventListener("submit", () => leaving.abort());
  for (const button of choices.querySelectorAll(".choice")) {
    await showEffect(button.querySelector(".effect"), new FormData(choices, button), leaving.signal);
  }
}

function prepareOwnAnswer(form) {
  const details = form.closest("details");
  const rehearse = latest(async (signal) => {
    if (details.open && form.checkValidity()) {
      await showEffect(form.querySelector(".effect"), new FormData(form), signal);
    }
  }, 350);
  form.addEventListener("input", () => rehearse());
  form.addEventListener("formdata", ({ formData }) => formData.set("why", choices.elements.why.value));
  details.addEventListener("toggle", () => rehearse());
  details.querySelector("summary").addEventListener("click", (event) => {
    if (details.open) return;
    event.preventDefault();
    details.open = true;
    const cell = form === correction && cellOf(form.elements.path.value);
    if (cell) editInCell(cell);
    else focusAll(form.elements.target);
  });
  if (form.elements.key) {
    const hideKey = () => {
      for (const row of form.querySelectorAll("[data-header]")) {
        row.hidden = row.dataset.header === form.elements.key.value;
      }
    };
    form.elements.key.addEventListener("change", hideKey);
    hideKey();
  }
}

function focusAll(field) {
  field.focus();
  field.select?.();
}

const cells = [...document.querySelectorAll("td[data-path]")];
const cellOf = (path) => cells.find((cell) => cell.dataset.path === path);

function choosePath(path) {
  const { path: select, target } = correction.elements;
  select.value = path;
  target.value = select.selectedOptions[0].dataset.stated;
}

/** Lay a field over the cell. It mirrors the correction form, which does the sending. */
function editInCell(cell) {
  if (cell.querySelector("input")) return;
  const { path, target } = correction.elements;
  if (path.value !== cell.dataset.path) choosePath(cell.dataset.path);
  correction.closest("details").open = true;
  const field = Object.assign(document.createElement("input"), { value: target.value });
  field.ariaLabel = "The right value";
  field.addEventListener("input", () => {
    target.value = field.value;
    correction.dispatchEvent(new Event("input"));
  });
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) correction.requestSubmit();
  });
  field.addEventListener("blur", () => field.remove());
  focusAll(cell.appendChild(field));
}

if (correction) {
  correction.elements.path.addEventListener("change", ({ target }) => choosePath(target.value));
  for (const cell of cells) {
    cell.tabIndex = 0;
    cell.title = "Correct this value";
    cell.addEventListener("click", () => editInCell(cell));
    cell.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target === cell) editInCell(cell);
    });
  }
}

// Bring the open item and the marked cells into view, without moving the page.
const current = document.querySelector(".queue [aria-current]");
if (current) current.closest("ol").scrollTop = current.offsetTop - innerHeight / 2;
for (const frame of document.querySelectorAll(".source .scroll")) {
  const cell = frame.querySelector("td.marked");
  if (cell) frame.scrollLeft = cell.offsetLeft + cell.offsetWidth + 40 - frame.clientWidth;
}

document.querySelector(".item")?.focus(); // so that the arrow keys scroll it

if (choices) {
  document.querySelectorAll("form[data-rehearsed]").forEach(prepareOwnAnswer);
  showChoicesEffects();
}
