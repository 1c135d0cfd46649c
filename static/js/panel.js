// The dialog that asks for whatever a roll or a ruling still needs.

const panel = document.getElementById("panel");
const open = () => panel.open || panel.showModal();

// There is one answer to "who": a character, or a typed name.
function chooseOnly(field) {
  for (const other of field.closest("[data-either]")?.querySelectorAll("input") ?? []) {
    if (other === field) continue;
    if (other.type === "radio") other.checked = false;
    else other.value = "";
  }
  const opposed = field.closest("details")?.querySelector("[data-with-choice]");
  if (opposed && opposed !== field) opposed.checked = true;
}

const fieldOf = (offer) => offer.parentNode.querySelector("input:not([type])");

function showChosen() {
  for (const offer of panel.querySelectorAll("[data-fill]"))
    offer.ariaPressed = fieldOf(offer).value === offer.dataset.fill;
}

// One box stands for the party, or for a kind of monster.
function tickTogether(changed) {
  for (const group of panel.querySelectorAll("[data-together]:has([data-all])")) {
    const [all, boxes] = [group.querySelector("[data-all]"), [...group.querySelectorAll("[data-one]")]];
    if (changed === all) boxes.forEach((box) => (box.checked = all.checked));
    const ticked = boxes.filter((box) => box.checked).length;
    all.checked = ticked > 0 && ticked === boxes.length;
    all.indeterminate = ticked > 0 && !all.checked;
  }
}

panel.addEventListener("input", ({ target }) => {
  chooseOnly(target);
  tickTogether(target);
  showChosen();
});

panel.addEventListener("click", ({ target }) => {
  if (target === panel) return panel.close();
  const offer = target.closest("[data-fill]");
  if (!offer) return;
  const field = fieldOf(offer);
  field.value = offer.dataset.fill;
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

panel.addEventListener("htmx:afterSwap", () => {
  open();
  showChosen();
  tickTogether();
  // On a touch screen this would raise a keyboard over a dialog that seldom needs one.
  if (matchMedia("(pointer: fine)").matches) panel.querySelector("[data-first]")?.focus();
});

// A fireball is applied to one after another, and to each once.
document.addEventListener("done", ({ detail }) => {
  for (const button of detail.control.closest("[data-taker]")?.children ?? []) button.disabled = true;
});

// A list of changes may have been fetched while one of them was still on its way.
document.addEventListener("done", () => {
  const list = panel.open && panel.querySelector("[hx-trigger=outdated]");
  if (list) htmx.trigger(list, "outdated");
});

// It closes without waiting for the line, and comes back as it was if the server refuses.
document.addEventListener("gesture", ({ detail: { source } }) => {
  if (panel.contains(source) && !source.closest("[data-stays]")) panel.close();
});
document.addEventListener("refused", ({ detail }) => panel.contains(detail.control ?? null) && open(), {
  capture: true,
});

// A request's card changes without a roll too, and then comes in a fragment that is never in view.
document.getElementById("results")?.addEventListener("redrawn", ({ target }) => {
  const cards = target.querySelector("template")?.innerHTML;
  target.replaceChildren();
  if (cards) document.dispatchEvent(new CustomEvent("pushed", { detail: { html: cards } }));
});
