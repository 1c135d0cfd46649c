// What every POST shares: a key that makes it happen once, and a reason, in place, if it fails.

const DOUBLE_TAP = 400;

// The last tap on each control. While it is unanswered, tapping again sends the same key.
const taps = new Map();

// crypto.randomUUID is withheld from pages served over plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const controlOf = (config) => config.triggeringEvent?.submitter ?? config.elt;

// The first tap's answer may have moved something else under the finger by the second.
let tapped, isSecondTap;
document.addEventListener("click", (event) => {
  const control = event.target.closest("button, a");
  isSecondTap = event.detail > 1;
  if (isSecondTap && tapped && control && control !== tapped) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    tapped = control;
  }
}, { capture: true });

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  const control = controlOf(detail);
  const now = detail.triggeringEvent?.timeStamp ?? performance.now();
  const gesture = [detail.path, control.name, control.value, control.getAttribute("hx-vals")].join();
  const last = taps.get(control);
  const soon = last && (now < last.answeredAt || now - last.at < DOUBLE_TAP);
  const again = soon && (last.gesture === gesture || isSecondTap);
  const repeats = control.matches("[data-repeats], [data-field]");
  const tap = again && !repeats ? last : { key: newKey(), gesture, answeredAt: Infinity };
  tap.at = now;
  taps.set(control, tap);
  detail.tap = tap;
  // htmx loses track of a submit button that stands outside its form.
  if (control !== detail.elt && control.name) detail.formData.set(control.name, control.value);
  detail.formData.set("request_key", tap.key);
  document.querySelectorAll(".refusal:not(:has([data-theirs]))").forEach((old) => old.remove());
});

// Whatever is sent after more typing is a different request.
document.addEventListener("input", () => taps.clear());

// By now the feed shows whatever was rolled while the line was down.
document.addEventListener("connected", () => {
  for (const [control, tap] of taps) if (tap.failed) taps.delete(control);
});

function explain(control, refusal) {
  const inView = control.isConnected && control.closest("[data-place], li");
  const place = inView || document.querySelector("dialog[open], .roller, main");
  place.querySelector(":scope > .refusal")?.remove();
  place.append(refusal);
  refusal.field = control;
  refusal.scrollIntoView({ block: "nearest" });
}

function notice(text) {
  const box = Object.assign(document.createElement("div"), { className: "refusal", role: "alert" });
  box.append(Object.assign(document.createElement("p"), { textContent: text }));
  return box;
}

const FAULTS = {
  0: "No answer from the server. Nothing is lost: try again in a moment.",
  403: "You are signed out, or may not do that. Reload the page. A player gets back in through the invitation.",
  404: "That is no longer there. Reload the page.",
};

// htmx's own events are lost when a push has removed the button that was pressed. This one is not.
document.addEventListener("htmx:beforeRequest", ({ detail: { xhr, requestConfig } }) => {
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState !== XMLHttpRequest.DONE) return;
    const detail = { ...requestConfig, xhr, successful: xhr.status >= 200 && xhr.status < 300 };
    document.dispatchEvent(new CustomEvent("answered", { detail }));
  });
});

document.addEventListener("answered", ({ detail }) => {
  const { tap, elt, xhr, successful } = detail;
  // After a server's or a proxy's fault, nobody knows whether it was done.
  const unknown = xhr.status === 0 || xhr.status >= 500;
  if (tap) Object.assign(tap, unknown ? { failed: true } : { answeredAt: performance.now() });
  if (successful) {
    // A redirect that htmx followed leads to the sign-in page.
    if (new URL(xhr.responseURL).searchParams.has("next")) return location.reload();
    if (tap && elt.matches("form:not([data-keeps])")) elt.reset();
  } else if (xhr.responseText.trimStart().startsWith('<div class="refusal"')) {
    const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
    explain(controlOf(detail), page.body.firstElementChild);
  } else if (xhr.status || !elt.matches("[type=search]")) {
    const fault = FAULTS[xhr.status] ?? "The server could not do that. Try again, or tell the host.";
    explain(controlOf(detail), notice(fault));
  }
});
