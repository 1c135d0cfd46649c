// The controls of a live page: the stepper, the odds, finding a skill, and the dock.

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const on = (name, listener) => document.addEventListener(name, listener);

const options = one("#roll").elements;
const LARGEST_MODIFIER = 20;
const LONG_ENOUGH_TO_READ = 8_000;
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

const title = document.title;
let waiting = all(".prompt").length;

// Safari plays only through a context that a tap has started, and stops it when the phone sleeps.
let audio;

function unlockSound() {
  if (!one("#sound").checked) return;
  audio ??= new AudioContext();
  audio.resume();
}

function chime() {
  const tone = new OscillatorNode(audio, { frequency: 660 });
  tone.connect(new GainNode(audio, { gain: 0.15 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.25);
}

function showWaiting() {
  const count = all(".prompt, .queue li:not(.optional)").length;
  if (count > waiting && one("#sound").checked && audio?.state === "running") chime();
  waiting = count;
  document.title = count ? `(${count}) ${title}` : title;
}

// A card offers its Sneak Attack for as long as the sheet shows the surprise that it won.
function showOffers() {
  for (const offer of all("[data-offer]")) {
    offer.hidden = !one(`[data-surprise="${offer.dataset.offer}"]`);
    offer.closest(".card").classList.toggle("to-decide", !offer.hidden);
  }
}

function refresh() {
  showOffers();
  showOdds();
  findSkills();
  showWaiting();
}

on("click", ({ target }) => {
  unlockSound();
  const button = target.closest("button");
  if (button?.dataset.step) {
    step(button);
  } else if (button?.id === "feed-toggle") {
    button.ariaExpanded = one("#dock").classList.toggle("open");
  }
});

on("input", ({ target }) => {
  if (target.closest("[data-mirror]")) options.situational.value = target.value;
  if (target === options.visibility && options.point) options.point.checked = false;
  if (target.id === "sound") localStorage.sound = target.checked;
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
  if (source.matches("[data-rolls]")) one(".tray").scrollTop = 0;
});

on("done", ({ detail }) => detail.control.closest("[data-to-top]") && scrollTo(0, 0));

let fading;
on("redrawn", ({ target }) => {
  refresh();
  if (target.id !== "news") return;
  clearTimeout(fading);
  fading = setTimeout(() => target.replaceChildren(), LONG_ENOUGH_TO_READ);
});

// Anchors and refusals scroll to just above the dock, however tall it is.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--dock", `${target.offsetHeight}px`);
}).observe(one("#dock"));

one("#sound").checked = localStorage.sound === "true";
refresh();
