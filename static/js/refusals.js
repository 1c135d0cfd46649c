// Says why something was not done, beside the control that asked for it.

const FAULTS = {
  0: "No answer from the server, so that could not be opened.",
  403: "You may not do that now. Reload the page to see what has changed.",
  404: "That is no longer there. Reload the page to see what has changed.",
};
const UNKNOWN_FAULT = "The server failed on that. See whether it was done, and tell the host.";

let count = 0;

function paragraph(text) {
  return Object.assign(document.createElement("p"), { textContent: text });
}

function notice(status) {
  const box = Object.assign(document.createElement("div"), { className: "refusal" });
  box.setAttribute("role", "alert");
  box.append(paragraph(FAULTS[status] ?? UNKNOWN_FAULT));
  return box;
}

function show(refusal, control) {
  const isInView = control?.isConnected && control.getClientRects().length;
  const beside = isInView && control.closest("[data-place], li");
  const place = beside || document.querySelector("dialog[open]") || document.querySelector(".roller") || document.querySelector("main");
  // With an id that the server never sends, it is not taken for something else in a redraw.
  refusal.id = `refusal-${++count}`;
  for (const other of place.querySelectorAll(":scope > .refusal")) {
    if (other.textContent === refusal.textContent) other.remove();
  }
  place.append(refusal);
  refusal.scrollIntoView({ block: "nearest" });
}

// `isPlain` says that the page still shows what was refused. Otherwise the refusal names it.
document.addEventListener("refused", ({ detail: { gesture, response, refusal, control, isPlain, about } }) => {
  refusal ??= notice(response.status);
  if (!isPlain) refusal.prepend(paragraph(`Not done: ${gesture.label}`));
  if (about) refusal.dataset.about = about;
  show(refusal, control);
});

// One about a field's unsaved text stays for as long as that text does.
function clear() {
  document.querySelectorAll("[id^=refusal-]:not([data-about])").forEach((old) => old.remove());
}
document.addEventListener("gesture", clear);

// Requests that only read, such as for a dialog, are htmx's own. A poll just comes round again.
for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, ({ target, detail: { xhr } }) => {
    if (target.matches("[hx-trigger^=every]")) return;
    const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
    show(page.querySelector("body > .refusal") ?? notice(xhr.status), target);
  });
}
document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "panel-body" && clear());
