// The pages for accounts and invitations work without this. It only smooths them.

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.focus();
  field.setSelectionRange(0, field.value.length);
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Browsers withhold the clipboard API from pages served over plain HTTP.
    copied = document.execCommand("copy");
  }
  const status = document.getElementById(`${field.id}-status`);
  status.textContent = copied ? "Copied." : "It is selected: copy it from there.";
});

// A username follows the name as it is typed, until it is given one of its own.
const username = document.querySelector("[data-suggest-from]");
let suggested = "";

document.addEventListener("input", ({ target }) => {
  if (!username || target.id !== username.dataset.suggestFrom || username.value !== suggested) return;
  username.value = suggested = target.value.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
});

// A second tap would abandon the first answer, which may hold the only sign-in that a link gives.
const DOUBLE_TAP_MS = 3000;
let submitted = -Infinity;

document.addEventListener("submit", (event) => {
  if (event.timeStamp - submitted < DOUBLE_TAP_MS) event.preventDefault();
  else submitted = event.timeStamp;
});
addEventListener("pageshow", () => (submitted = -Infinity));

// A refusal means that this page is out of date, as when its reader has been removed.
document.addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.xhr.status < 500) location.reload();
});
