// The frame of a live page: its tabs, its keys, and the room that its dock takes.

const one = (selector) => document.querySelector(selector);
const table = one(".table");
const tabs = [...one("#tabs").elements];
const TAP_LANDS = 300;
const AN_EVENING = 12 * 60 * 60;

// The server reads these, so that the next page comes already as it was left.
globalThis.remember = (name, value) => {
  document.cookie = `${name}=${value}; path=${document.body.dataset.home}; max-age=${AN_EVENING}; samesite=lax`;
};

function show(name) {
  table.dataset.showing = name;
  tabs.forEach((tab) => (tab.ariaSelected = tab.value === name));
  remember("tab", name);
  scrollTo(0, 0);
  document.dispatchEvent(new Event("tab"));
}

one("#tabs").addEventListener("submit", (event) => {
  event.preventDefault();
  show(event.submitter.value);
});

one("#tabs").addEventListener("keydown", ({ key, target }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!by) return;
  const next = tabs.at((tabs.indexOf(target) + by) % tabs.length);
  next.focus();
  show(next.value);
});

const menu = one("#menu");
one("#menu-button").addEventListener("click", () => menu.showModal());
menu.addEventListener("click", ({ target }) => (target === menu || target.closest("button")) && menu.close());
// Back would bring the page out of memory with the menu still over it.
addEventListener("pagehide", () => menu.close());

const firstInView = (...selectors) =>
  selectors.flatMap((selector) => [...document.querySelectorAll(selector)]).find((each) => each.offsetParent);

const SHORTCUTS = {
  "/": () => one("#find")?.select(),
  d: () => {
    if (!firstInView("#formula")) show("dice");
    one("#formula input").select();
  },
  h: () => one("#health")?.click(),
  n: () => one("#next-turn")?.click(),
  r: () => firstInView(".prompt .primary", ".to-decide button", ".card a")?.focus(),
};

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, textarea, select") || one("dialog[open]");
  if (!SHORTCUTS[event.key] || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  SHORTCUTS[event.key]();
});

document.addEventListener("done", ({ detail }) => detail.control.closest("[data-to-top]") && scrollTo(0, 0));

// The tap that leaves a field must land before the dock comes back, or the dock would take it.
let leaving;
document.addEventListener("focusin", ({ target }) => {
  const typing = target.matches("#find, #formula input")
    ? "roll"
    : target.matches("main :is(textarea, input)") && "sheet";
  if (!typing) return;
  clearTimeout(leaving);
  table.dataset.typing = typing;
});
document.addEventListener("focusout", () => {
  clearTimeout(leaving);
  leaving = setTimeout(() => delete table.dataset.typing, TAP_LANDS);
});

// Anchors and refusals scroll to just above the dock, however tall it is.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--dock", `${target.offsetHeight}px`);
}).observe(one("#dock"));

// With large text, or on its side, a phone has no room to keep the header in view.
new ResizeObserver(() => {
  table.classList.toggle("cramped", one("#vitals")?.offsetHeight > screen.height / 4);
}).observe(table);
