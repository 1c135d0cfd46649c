// The controls of a live page: the stepper, the odds, finding a skill, and the dock.

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const on = (name, listener) => document.addEventListener(name, listener);

const options = one("#roll").elements;
const LARGEST_MODIFIER = 20;
const AN_EVENING = 12 * 60 * 60;

const numberIn = (field) => parseInt(field?.value.replace("−", "-"), 10) || 0;

function step(button) {
  const field = button.parentNode.querySelector("input");
  const value = Math.max(-LARGEST_MODIFIER, Math.min(LARGEST_MODIFIER, numberIn(field) + +button.dataset.step));
  field.value = value > 0 ? `+${value}` : `${value}`.replace("-", "−");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// The server has worked out the chance for every modifier. This only looks it up.
function showOdds() {
  let shift = numberIn(options.situational);
  const labels = all("[data-usual-difficulty]");
  if (labels.length) {
    const usual = +labels[0].dataset.usualDifficulty;
    const difficulty = numberIn(options.difficulty) || usual;
    labels.forEach((label) => (label.textContent = difficulty));
    shift += usual - difficulty;
  }
  for (const odds of all("[data-odds]")) {
    const percents = odds.dataset.odds.split(" ");
    odds.textContent = `${percents[Math.max(0, Math.min(percents.length - 1, shift - odds.dataset.from))]}%`;
  }
  options.situational.classList.toggle("set", numberIn(options.situational) !== 0);
}

function findSkills() {
  const rows = all(".skills > li");
  if (!rows.length) return;
  const text = one("#find").value.trim().toLowerCase();
  rows.forEach((row) => (row.hidden = !row.dataset.name.toLowerCase().includes(text)));
  one("#nothing-found").hidden = rows.some((row) => !row.hidden);
}

function refresh() {
  showOdds();
  findSkills();
}

on("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.step) step(button);
});

on("input", ({ target }) => {
  if (target.closest("[data-mirror]")) options.situational.value = target.value;
  if (target === options.visibility && options.point) options.point.checked = false;
  if (!target.matches("[data-field]")) refresh();
});

on("change", ({ target }) => {
  if (!target.matches("[data-remembered]")) return;
  document.cookie = `who-sees=${target.value}; path=${document.body.dataset.home}; max-age=${AN_EVENING}; samesite=lax`;
});

// Back can bring a page out of memory, as it was before the choice was made on another.
addEventListener("pageshow", ({ persisted }) => {
  const chosen = document.cookie.match(/(?:^|; )who-sees=(\w+)/)?.[1];
  if (persisted && chosen && options.visibility.matches("[data-remembered]")) options.visibility.value = chosen;
});

const SHORTCUTS = {
  "/": () => one("#find")?.select(),
  d: () => one("#formula input").select(),
  r: () => (one(".prompt .primary") ?? one(".to-decide button") ?? one(".card a"))?.focus(),
};

on("keydown", (event) => {
  const typing = event.target.matches("input, textarea, select") || one("#panel").open;
  if (SHORTCUTS[event.key] && !typing && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    SHORTCUTS[event.key]();
  } else if (event.key === "Enter" && event.target.id === "find") {
    event.preventDefault();
    one(".skills > li:not([hidden]) button, #found tbody button")?.focus();
  }
});

// The dialog covers the dock, so it opens with the dock's choices.
one("#panel").addEventListener("htmx:afterSwap", () => {
  all("[data-mirror] input").forEach((mirror) => (mirror.value = options.situational.value));
  all("#panel [name=visibility]").forEach((mirror) => (mirror.value = options.visibility.value));
});

on("gesture", ({ detail: { source } }) => {
  if (source.id === "formula" && document.activeElement === source.elements.formula) source.elements.formula.select();
});

on("done", ({ detail }) => detail.control.closest("[data-to-top]") && scrollTo(0, 0));

on("redrawn", refresh);

// Anchors and refusals scroll to just above the dock, however tall it is.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--dock", `${target.offsetHeight}px`);
}).observe(one("#dock"));

refresh();
