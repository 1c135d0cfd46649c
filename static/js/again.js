// The formulas that were last typed on this device come back in one tap.

const MOST = 6;
const field = document.querySelector("#formula input");
const section = document.getElementById("again");
const key = `own formulas ${document.body.dataset.home}`;
const recent = () => JSON.parse(localStorage.getItem(key) ?? "[]");

function buttonFor(formula) {
  const button = Object.assign(document.createElement("button"), { name: "formula", value: formula });
  button.setAttribute("form", "roll");
  button.ariaLabel = `Roll again: ${formula}`;
  button.append(formula);
  return button;
}

function draw() {
  section.querySelector("p").replaceChildren(...recent().map(buttonFor));
  section.hidden = !recent().length;
}

// One that is listed already keeps its place, so that the list holds still under a finger.
document.addEventListener("done", ({ detail: { gesture, control } }) => {
  const formula = new Map(gesture.body).get("formula")?.trim();
  if (!field.form.contains(control) || recent().includes(formula)) return;
  localStorage.setItem(key, JSON.stringify([formula, ...recent()].slice(0, MOST)));
  draw();
});

document.addEventListener("gesture", ({ detail }) => {
  if (detail.source === field.form && document.activeElement === field) field.select();
});

draw();
