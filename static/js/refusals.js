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

const isDrawn = (element) => element?.getClientRects().length;

function isInView(control) {
  const box = control?.getBoundingClientRect();
  return box?.height > 0 && box.bottom > 0 && box.top < innerHeight;
}

// The page never scrolls to a control that its reader has left. The refusal comes to them.
function show(refusal, control, label) {
  const beside = (refusal.dataset.about || isInView(control)) && control.closest("[data-place], li");
  // A phone's editor has a dock, but no roller in it.
  const place =
    beside ||
    ["dialog[open]", ".roller", "#dock"].map((selector) => document.querySelector(selector)).find(isDrawn) ||
    document.querySelector("main");
  if (label) refusal.prepend(paragraph(`Not done: ${label}`));
  // With an id that the server never sends, it is not taken for something else in a redraw.
  refusal.id = `refusal-${++count}`;
  for (const other of place.querySelectorAll(":scope > .refusal")) {
    if (other.textContent === refusal.textContent) other.remove();
  }
  // One that will soon go lies over the page, so that nothing moves when it does.
  refusal.classList.toggle("passing", !refusal.dataset.about && place.matches("main *:not(.scroll, .saved)"));
  place.append(refusal);
  if (!beside || isInView(control)) refusal.scrollIntoView({ block: "nearest" });
}

// A button for each reading of a formula sends its form again, by the button that sent it before.
function offerReadings(refusal, control) {
  const readings = refusal.querySelector(".readings");
  const field = control?.isConnected && control.closest("form")?.elements.formula;
  if (!field) return readings?.remove();
  readings?.addEventListener("click", ({ target }) => {
    const reading = target.closest("button");
    if (!reading) return;
    field.value = reading.value;
    field.form.requestSubmit(control.type === "submit" ? control : null);
  });
}

// `isPlain` says that the control still shows what was refused. Otherwise the refusal names it.
// `about` is a field with unsaved text, and the refusal then stays for as long as that text does.
document.addEventListener("refused", ({ detail: { gesture, response, refusal, control, isPlain, about } }) => {
  refusal ??= notice(response.status);
  offerReadings(refusal, control);
  if (about) refusal.dataset.about = about;
  show(refusal, control, about || (isPlain && isInView(control)) ? "" : gesture.label);
});

function clear(selector = "[id^=refusal-]:not([data-about])") {
  for (const old of document.querySelectorAll(selector)) old.remove();
}
document.addEventListener("gesture", () => clear());
document.addEventListener("click", ({ target }) => target.closest(".passing") && clear(".passing"));

// Requests that only read, such as for a dialog, are htmx's own. A poll just comes round again.
for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, ({ target, detail: { xhr } }) => {
    if (target.matches("[hx-trigger^=every]")) return;
    const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
    show(page.querySelector("body > .refusal") ?? notice(xhr.status), target);
  });
}
document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "panel-body" && clear());
