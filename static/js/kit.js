// The fields that take a list of gear or abilities: pasting one, and seeing what Add will add.

const PAUSE = 250;
let timer, asking;

const previewOf = (field) => field.form.querySelector("[data-fetched]");

// A preview is only a help, so on a bad line there is none, and nothing is said of it.
async function preview(field) {
  const query = new URLSearchParams(new FormData(field.form));
  asking = new AbortController();
  try {
    const response = await fetch(`${field.form.getAttribute("hx-post")}?${query}`, { signal: asking.signal });
    previewOf(field).innerHTML = response.ok && !response.redirected ? await response.text() : "";
  } catch (error) {
    if (error.name !== "AbortError") previewOf(field).replaceChildren();
  }
}

function changed(field) {
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-list]")) return;
  clearTimeout(timer);
  asking?.abort();
  // An offer holds the whole text as it was, and would wipe out what has been typed since.
  for (const offer of previewOf(target).querySelectorAll("[data-complete]")) offer.inert = true;
  if (target.value.trim()) timer = setTimeout(preview, PAUSE, target);
  else previewOf(target).replaceChildren();
});

// A field of one line would run a pasted list's lines together.
document.addEventListener("paste", (event) => {
  const { target } = event;
  const lines = event.clipboardData
    .getData("text")
    .trim()
    .split(/\s*[\r\n]\s*/);
  if (!target.matches("[data-list]") || lines.length < 2) return;
  event.preventDefault();
  target.setRangeText(lines.join("; "), target.selectionStart, target.selectionEnd, "end");
  changed(target);
});

document.addEventListener("click", ({ target }) => {
  const text = target.dataset.complete;
  if (!text) return;
  const field = target.form.querySelector("[data-list]");
  field.value = text;
  field.focus();
  changed(field);
});
