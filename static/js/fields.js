// Fields that save themselves. A field's defaultValue is what the server is known to hold.

const isUnsaved = (field) => field.value !== field.defaultValue;
const unsaved = () => [...document.querySelectorAll("[data-field]")].filter(isUnsaved);
const save = (field) => htmx.trigger(field, "change");

document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
  if (elt.matches("[data-field]")) formData.set("was", elt.defaultValue);
});

document.addEventListener("answered", ({ detail: { elt: field, formData, successful, xhr } }) => {
  if (!field.matches("[data-field]")) return;
  field.ariaInvalid = successful ? null : "true";
  field.lostInTransit = xhr.status === 0 || xhr.status >= 500;
  if (!successful) return;
  // Whatever was typed since the request left is still unsaved.
  const typed = field.value;
  field.defaultValue = formData.get("value");
  if (field.value !== typed) field.value = typed;
});

document.addEventListener("connected", () => unsaved().filter((field) => field.lostInTransit).forEach(save));

// Two edits of one field: the person chooses, with both in view.
document.addEventListener("click", ({ target }) => {
  const choice = target.dataset.settle;
  if (!choice) return;
  const conflict = target.closest(".refusal");
  const { field } = conflict;
  const { theirs } = conflict.querySelector("[data-theirs]").dataset;
  conflict.remove();
  if (!field.matches("[data-field]")) return;
  const mine = field.value;
  field.defaultValue = theirs;
  field.value = choice === "mine" ? mine : theirs;
  field.ariaInvalid = null;
  if (choice === "mine") save(field);
});

// A number is usually replaced, not amended.
document.addEventListener("focusin", ({ target }) => target.matches("input.figure") && target.select());

// A phone may never wake this page again, and a beacon outlives it.
function saveWhileLeaving() {
  for (const field of unsaved().filter((field) => !field.ariaInvalid)) {
    const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
    const edit = { value: field.value, was: field.defaultValue, csrfmiddlewaretoken: token };
    // A browser refuses a beacon of over 64 kB, which a long note can be.
    if (!navigator.sendBeacon(field.getAttribute("hx-post"), new URLSearchParams(edit))) save(field);
  }
}
document.addEventListener("visibilitychange", () => document.hidden && saveWhileLeaving());
addEventListener("beforeunload", (event) => {
  const isLong = (field) => new URLSearchParams({ a: field.value, b: field.defaultValue }).toString().length > 60_000;
  if (unsaved().some((field) => field.ariaInvalid || !navigator.onLine || isLong(field))) event.preventDefault();
});
