// Find narrows a sheet to the lines that have the words, whichever tab they are on.

const field = document.getElementById("find");
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function narrow() {
  const nothing = document.getElementById("nothing-found");
  if (!field || !nothing) return;
  const words = plain(field.value).split(/\s+/).filter(Boolean);
  const lines = [...document.querySelectorAll("[data-tab] [data-name]")];
  for (const line of lines) line.hidden = !words.every((word) => plain(line.dataset.name).includes(word));
  document.querySelector(".table").classList.toggle("finding", words.length > 0);
  nothing.hidden = !words.length || lines.some((line) => !line.hidden);
}

function search() {
  narrow();
  for (const fold of document.querySelectorAll("details.group")) fold.open = field.value.trim() !== "";
  if (document.getElementById("sheet")) scrollTo(0, 0);
}

field?.addEventListener("input", search);

field?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const first = "[data-tab] button[data-name]:not([hidden]), [data-name]:not([hidden]) button, #found tbody button";
  document.querySelector(first)?.focus();
});

document.addEventListener("tab", () => {
  if (!field?.value) return;
  field.value = "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("redrawn", ({ target }) => target.id === "sheet" && field?.value && narrow());
if (field?.value) search();

// On the GM's screen the field is in a dialog, with the skills that have no column.
const more = document.getElementById("more");

function showMore() {
  field.value = "";
  more.showModal();
  if (matchMedia("(pointer: fine)").matches) field.focus();
  htmx.trigger(field, "opened");
}

if (more) {
  document.addEventListener("click", ({ target }) => target.closest("#show-more") && showMore());
  more.addEventListener("click", ({ target }) => (target === more || target.closest("button[hx-get]")) && more.close());
  document.addEventListener("keydown", ({ key, defaultPrevented }) => {
    // frame.js takes the key only when it is meant as a shortcut.
    if (key !== "/" || !defaultPrevented || !more.parentNode.offsetParent) return;
    showMore();
    field.focus();
  });
}
