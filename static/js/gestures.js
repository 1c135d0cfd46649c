// htmx says what a control posts, and gathers its values. Here that becomes a gesture in the
// outbox, whole, and the page is at once ready for the next.

// The gestures made on this page, by key: where each came from, and what was cleared after it.
const made = new Map();

const isText = (field) => field.matches("input:not([type])");
const typedIn = (form) =>
  [...form.querySelectorAll("input")].filter((field) => isText(field) && field.value !== field.defaultValue);
const stateOf = (field) => (field.type === "checkbox" ? "checked" : "value");
const isBlank = (field) => field[stateOf(field)] === (field.type === "checkbox" ? false : field.defaultValue);

function set(field, state) {
  field[stateOf(field)] = state;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function labelOf(control, form) {
  const title = form.closest("dialog")?.querySelector("h2")?.textContent;
  const name = control.getAttribute("aria-label") ?? (control.closest("label") ?? control).textContent;
  const typed = typedIn(form).map((field) => field.value);
  return [title && `${title}:`, name, ...typed].join(" ").replace(/\s+/g, " ").trim().slice(0, 100);
}

// What was set for one gesture does not carry over to the next. A dialog closes instead.
function usedUp(source, formData) {
  const own = source.matches("form:not([data-keeps], dialog *)") ? [...source.querySelectorAll("input")] : [];
  const forOneRoll = [...document.querySelectorAll("[data-for-one-roll]")].filter((field) => formData.has(field.name));
  return [...own, ...forOneRoll].filter((field) => field.matches(":not([type]), [type=checkbox]") && !isBlank(field));
}

document.addEventListener("htmx:configRequest", (event) => {
  const { verb, errors, elt: source, path: url, formData, triggeringEvent } = event.detail;
  if (verb !== "post" || errors.length) return;
  event.preventDefault();
  const control = triggeringEvent.submitter ?? (triggeringEvent.type === "change" ? triggeringEvent.target : source);
  if (control.hasAttribute("aria-busy")) return;
  // htmx loses track of a submit button that stands outside its form.
  if (control.matches("button[name]")) formData.set(control.name, control.value);
  // These two are for a browser that runs no scripts. The outbox has its own.
  formData.delete("csrfmiddlewaretoken");
  formData.delete("request_key");

  const rolls = source.matches("[data-rolls]");
  const gesture = outbox.add({ url, body: [...formData], label: labelOf(control, source), rolls });
  const cleared = usedUp(source, formData).map((field) => [field, field[stateOf(field)]]);
  made.set(gesture.key, { control, cleared });
  cleared.forEach(([field]) => set(field, field.type === "checkbox" ? false : field.defaultValue));
  // Each tap on a skill is a roll, and each on a stepper a step. Any other button has said it all.
  if (control.matches("button[hx-post]:not([data-repeats], [name=skill][data-rolls])"))
    control.setAttribute("aria-busy", "true");
  document.dispatchEvent(new CustomEvent("gesture", { detail: { source } }));
});

document.addEventListener("answered", ({ detail }) => {
  const { gesture, response } = detail;
  const { control, cleared = [] } = made.get(gesture.key) ?? {};
  made.delete(gesture.key);
  control?.removeAttribute("aria-busy");
  if (control && response.ok) {
    const address = response.headers.get("HX-Redirect");
    if (address) location.assign(address);
    else document.dispatchEvent(new CustomEvent("done", { detail: { ...detail, control } }));
  } else if (!response.ok && !gesture.field) {
    // What was typed comes back to be put right, unless the next thing is being typed already.
    const isUntouched = cleared.every(([field]) => isBlank(field));
    if (isUntouched) cleared.forEach(([field, state]) => set(field, state));
    if (control?.matches("[hx-trigger=change] *")) control.form.reset();
    document.dispatchEvent(new CustomEvent("refused", { detail: { ...detail, control, isPlain: isUntouched } }));
  }
});

// A gesture may also grow late, or be answered in another tab.
document.addEventListener("outbox", () => {
  const keys = outbox
    .waiting()
    .filter((gesture) => !outbox.isLate(gesture))
    .map((gesture) => gesture.key);
  for (const [key, { control }] of made) if (!keys.includes(key)) control.removeAttribute("aria-busy");
});
