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

panel.addEventListener("input", ({ target }) => {
  chooseOnly(target);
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

panel.addEventListener("htmx:afterSwap", open);
panel.addEventListener("htmx:afterSwap", showChosen);

// A list of changes may have been fetched while one of them was still on its way.
document.addEventListener("done", () => {
  const list = panel.open && panel.querySelector("[hx-trigger=outdated]");
  if (list) htmx.trigger(list, "outdated");
});

// It closes without waiting for the line, and comes back as it was if the server refuses.
document.addEventListener("gesture", ({ detail }) => panel.contains(detail.source) && panel.close());
document.addEventListener("refused", ({ detail }) => panel.contains(detail.control ?? null) && open(), {
  capture: true,
});
