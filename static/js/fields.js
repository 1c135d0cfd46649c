// Typed text is kept on the device until it is saved. A field shows its draft, or else its text
// that is on the way, or else what the server holds, which is its defaultValue.
//
// One with data-field saves itself to that address. Any other waits for its form to be sent.

const TYPED = "[data-field], main form[hx-post] input:not([type])";
const drafts = kept("draft");

const keyOf = (field) =>
  field.dataset.field ?? `${field.form.getAttribute("hx-post")} ${field.getAttribute("aria-label") ?? field.name}`;
const sentValue = (gesture) => new Map(gesture.body).get("value");
const onTheWay = (key) => outbox.waiting().filter((gesture) => gesture.field && gesture.url === key);
const refusalsOf = (key) => [...document.querySelectorAll("[data-about]")].filter((box) => box.dataset.about === key);

function show() {
  const typed = new Map(drafts.all().map((draft) => [draft.key, draft]));
  const sent = new Map(
    outbox
      .waiting()
      .filter((each) => each.field)
      .map((each) => [each.url, sentValue(each)]),
  );
  for (const field of document.querySelectorAll(TYPED)) {
    const key = keyOf(field);
    const value = typed.get(key)?.value ?? sent.get(key) ?? field.defaultValue;
    if (field.value !== value) {
      field.value = value;
      if (field === document.activeElement && field.matches(".figure")) field.select();
    }
    if (!field.dataset.field) continue;
    field.classList.toggle("unsaved", typed.has(key) || sent.has(key));
    if (typed.get(key)?.isRefused) field.setAttribute("aria-invalid", "true");
    else field.removeAttribute("aria-invalid");
  }
}

// `was` lists what the server may hold with nobody else at work: what it held when the typing
// began, and this device's own earlier edits that were still on their way. Any other gesture on
// the way may move a number, and then nothing can be said.
function note(field) {
  const key = keyOf(field);
  const earlier = onTheWay(key).map(sentValue);
  const isMoving = field.matches(".figure") && outbox.waiting().length > earlier.length;
  const was = drafts.get(key)?.was ?? (isMoving ? [] : [field.defaultValue, ...earlier]);
  // A conflict stays until it is settled. Any other refusal is answered by typing.
  const isRefused = refusalsOf(key).some((refusal) => refusal.querySelector("[data-theirs]"));
  if (!isRefused) abandon(key);
  if (isRefused || earlier.length || field.value !== field.defaultValue)
    drafts.put({ key, value: field.value, was, isRefused });
}

function abandon(key) {
  drafts.drop(key);
  refusalsOf(key).forEach((refusal) => refusal.remove());
}

function save(field) {
  const draft = field.dataset.field && drafts.get(field.dataset.field);
  if (!draft || draft.isRefused) return;
  const body = [["value", draft.value], ...draft.was.map((text) => ["was", text])];
  const name = field.getAttribute("aria-label");
  const label = field.matches("textarea") ? name : `${name} ${draft.value}`;
  outbox.add({ url: draft.key, body, label, field: field.id, isNumber: field.matches(".figure") });
  drafts.drop(draft.key);
  document.dispatchEvent(new CustomEvent("gesture", { detail: { source: field } }));
}

const saveAll = () => document.querySelectorAll("[data-field]").forEach(save);

document.addEventListener("input", ({ target }) => target.matches(TYPED) && note(target));
document.addEventListener("focusout", ({ target }) => target.matches("[data-field]") && save(target));
document.addEventListener("keydown", ({ target, key, isComposing }) => {
  if (key !== "Enter" || isComposing || !target.matches("input[data-field]")) return;
  save(target);
  if (target.matches(".figure")) target.select();
});
// A phone may never wake this page again.
document.addEventListener("visibilitychange", () => document.hidden && saveAll());
addEventListener("pagehide", saveAll);

// Refused text stays in its field to be put right. A number that is only wrong does not, since
// it would pass for the real one.
document.addEventListener("answered", ({ detail }) => {
  const { gesture, response, refusal } = detail;
  if (!gesture.field || response.ok) return;
  const key = gesture.url;
  const control = [...document.querySelectorAll("[data-field]")].find(
    (field) => field.dataset.field === key && field.id === gesture.field,
  );
  const isOvertaken = drafts.get(key) || onTheWay(key).length;
  const stays = !isOvertaken && (refusal?.querySelector("[data-theirs]") || !gesture.isNumber);
  const was = gesture.body.filter(([name]) => name === "was").map(([, text]) => text);
  // Without its field here, the text waits for the page that has it, and is sent from there.
  if (stays) drafts.put({ key, value: sentValue(gesture), was, isRefused: true });
  const isPlain = stays && control;
  if (!isPlain) refusal?.querySelector(".row")?.remove();
  document.dispatchEvent(
    new CustomEvent("refused", { detail: { ...detail, control, isPlain, about: isPlain && key } }),
  );
});

// Two edits of one field: the person chooses, with both in view.
document.addEventListener("click", ({ target }) => {
  const choice = target.dataset.settle;
  if (!choice) return;
  const key = target.closest("[data-about]").dataset.about;
  const { theirs } = target.closest("[data-about]").querySelector("[data-theirs]").dataset;
  const mine = drafts.get(key);
  abandon(key);
  if (choice === "mine" && mine) drafts.put({ key, value: mine.value, was: [theirs] });
  saveAll();
  show();
});

// A number is usually replaced, not amended. WebKit would move the caret after the selection.
document.addEventListener("focusin", ({ target }) => target.matches("input.figure") && target.select());
document.addEventListener("mousedown", (event) => {
  if (!event.target.matches("input.figure:not(:focus)")) return;
  event.preventDefault();
  event.target.focus();
});

document.addEventListener("outbox", show);
document.addEventListener("redrawn", show);

// Someone may have begun typing before this script came. What an earlier page left is sent again.
for (const field of document.querySelectorAll(TYPED)) if (field.value !== field.defaultValue) note(field);
for (const draft of drafts.all()) drafts.put({ ...draft, isRefused: false });
document.querySelectorAll("[data-field]:not(:focus)").forEach(save);
show();
