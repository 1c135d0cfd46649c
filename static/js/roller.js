// What goes with every roll: the modifier, which the sheet's odds follow, the target, and who sees it.

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const on = (name, listener) => document.addEventListener(name, listener);

const options = one("#roll").elements;
const LARGEST_MODIFIER = 20;
const AIM = `aim ${document.body.dataset.character}`;

const numberIn = (text) => parseInt(text?.replace("−", "-"), 10) || 0;
const written = (number) => `${number}`.replace("-", "−");
const signed = (number) => (number < 0 ? written(number) : `+${number}`);

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function step(button) {
  const field = button.parentNode.querySelector("input");
  const value = Math.max(-LARGEST_MODIFIER, Math.min(LARGEST_MODIFIER, numberIn(field.value) + +button.dataset.step));
  field.value = value ? signed(value) : "0";
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// A bonus, a number to reach or a number to stay under, once a modifier has helped it.
const helped = (figure, by) =>
  figure
    .replace(/^[+−]\d+$/, (bonus) => signed(numberIn(bonus) + by))
    .replace(/^−?\d+(?=\+$)/, (least) => written(numberIn(least) - by))
    .replace(/^≤(−?\d+)$/, (_, most) => `≤${written(numberIn(most) + by)}`);

// The server has worked out the chance for every modifier. This only looks it up.
function showOdds() {
  const modifier = numberIn(options.situational.value);
  let shift = modifier;
  for (const label of all("[data-usual-difficulty]")) {
    const usual = +label.dataset.usualDifficulty;
    const difficulty = numberIn(options.difficulty.value) || usual;
    write(label, `${difficulty}`);
    shift = modifier + usual - difficulty;
  }
  for (const odds of all("[data-odds]")) {
    const figures = odds.dataset.odds.split(",");
    write(odds, figures[Math.max(0, Math.min(figures.length - 1, shift - odds.dataset.from))]);
  }
  for (const figure of all("[data-figure]")) write(figure, helped(figure.dataset.figure, modifier));
  one(".table").classList.toggle("modified", modifier !== 0);
}

// A target stays chosen until they leave, or fall in a fight. NPCs are the likelier, and come first.
function listTargets() {
  const aim = one("#aim");
  if (!aim) return;
  const present = [...all("#party [data-npc]"), ...all("#party [data-character]:not([data-npc])")]
    .filter((row) => row.dataset.character !== document.body.dataset.character)
    .filter((row) => !(row.matches("[data-npc]") && one(`#order-${row.dataset.character} s`)))
    .map((row) => new Option(`at ${row.querySelector(".name").textContent}`, row.dataset.character));
  const [none, ...listed] = aim.options;
  if (present.length === listed.length && present.every((option, i) => option.isEqualNode(listed[i]))) return;
  const chosen = sessionStorage.getItem(AIM);
  aim.replaceChildren(none, ...present);
  aim.value = present.some((option) => option.value === chosen) ? chosen : "";
  sessionStorage.setItem(AIM, aim.value);
}

on("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (button) step(button);
});

on("input", ({ target }) => {
  if (target.closest("[data-mirror]")) options.situational.value = target.value;
  if (target === options.visibility && options.point) options.point.checked = false;
  if (target.id === "aim") sessionStorage.setItem(AIM, target.value);
  if (target.closest("#roll, [data-mirror]")) showOdds();
});

on("change", ({ target }) => target.matches("[data-remembered]") && remember("who-sees", target.value));

// Back can bring a page out of memory, as it was before the choice was made on another.
addEventListener("pageshow", ({ persisted }) => {
  const chosen = document.cookie.match(/(?:^|; )who-sees=(\w+)/)?.[1];
  if (persisted && chosen && options.visibility.matches("[data-remembered]")) options.visibility.value = chosen;
});

// The dialog covers the dock, so it opens with the dock's choices.
one("#panel").addEventListener("htmx:afterSwap", () => {
  all("[data-mirror] input").forEach((mirror) => (mirror.value = options.situational.value));
  all("#panel [name=visibility]").forEach((mirror) => (mirror.value = options.visibility.value));
});

function refresh() {
  showOdds();
  listTargets();
}

on("redrawn", ({ target }) => target.matches("#sheet, #party, #order") && refresh());
refresh();
