// Keys, name suggestions and small comforts on every page.

import { latest, refresh } from "./fetching.js";

// By `code`, so that the keys also work while the keyboard is set to Hangul.
document.addEventListener("keydown", (event) => {
  const field = event.target.closest("input, textarea, select");
  if (field && event.key === "Escape") field.blur();
  if (field?.matches("textarea") && event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    field.form.requestSubmit();
  }
  if (field || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.querySelector(`[data-key="${event.code.replace("Numpad", "Digit")}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
});

// A change is sent once, however often its key is pressed while the server works.
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (document.querySelector("form[aria-busy]")) event.preventDefault();
  else event.target.setAttribute("aria-busy", "true");
});
addEventListener("pageshow", () => {
  document.querySelector("form[aria-busy]")?.removeAttribute("aria-busy");
});

const suggestNames = latest(async (signal, text) => {
  const response = await fetch(`/api/v1/names?${new URLSearchParams({ text })}`, { signal });
  const names = response.ok ? await response.json() : [];
  document.getElementById("names").replaceChildren(...names.map((name) => new Option(name)));
}, 150);
for (const input of document.querySelectorAll("[list=names]")) {
  input.addEventListener("input", () => input.value.trim() && suggestNames(input.value));
}

for (const form of document.querySelectorAll("form[data-refreshes]")) {
  const update = async (signal) => {
    const address = `?${new URLSearchParams(new FormData(form))}`;
    await refresh(address, { signal });
    history.replaceState(null, "", address);
  };
  form.addEventListener("input", latest(update, 30));
}

for (const node of document.querySelectorAll(".diagram .node")) {
  const light = (isOn) => () => {
    for (const arrow of node.ownerSVGElement.querySelectorAll(".arrow")) {
      const ends = [arrow.dataset.start, arrow.dataset.end];
      arrow.classList.toggle("lit", isOn && ends.includes(node.dataset.id));
    }
  };
  for (const name of ["mouseenter", "focus"]) node.addEventListener(name, light(true));
  for (const name of ["mouseleave", "blur"]) node.addEventListener(name, light(false));
}
