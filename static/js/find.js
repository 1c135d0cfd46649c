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
