// The feed in the dock: which card is the reader's own result, what waits on them, and what passes.

const LONGEST_FEED = 40;
// In seconds. RECENT in rolls/visibility/feed.py must reach as far back as either.
const RESULT_LASTS = 15 * 60;
const AMOUNT_WAITS = 60 * 60;
const DISMISSED = "own dismissed";
const LONG_ENOUGH_TO_READ = 8_000;
// Other gestures have dice too, such as the GM's request, but bring their maker no new result.
const ROLLS_FOR_ME = /\/(rolls|answers\/\w+|roll-\w+|level)\/$/;

const [feed, nextRoll, ticker] = ["feed", "next-roll", "ticker"].map((id) => document.getElementById(id));
const tray = feed.closest(".tray");
const page = document.body.dataset;
const serverLead = document.getElementById("outbox").dataset.now - Date.now() / 1000;
const now = () => Date.now() / 1000 + serverLead;
const isOfThisSheet = ({ dataset }) => dataset.of !== "" && dataset.of === page.character;
const isMine = (roll) => roll.dataset.by === page.seat || isOfThisSheet(roll);

// The roll whose Skill Point was last decided here, which is then the result to show.
let decided = {};
let newestMine, tumbling, fading;

const timeOf = (roll) => (roll.id === decided.id ? decided.at : +roll.dataset.at);
const isRecent = (roll) => now() - timeOf(roll) < RESULT_LASTS;
const newest = (rolls) => rolls.sort((one, other) => timeOf(other) - timeOf(one))[0];

// A card offers its Sneak Attack for as long as the sheet shows the surprise that it won.
function showOffers() {
  for (const offer of feed.querySelectorAll("[data-offer]")) {
    offer.hidden = !document.querySelector(`[data-surprise="${offer.dataset.offer}"]`);
  }
}

const dismissed = () => JSON.parse(localStorage.getItem(DISMISSED) ?? "[]");

// Damage is often taken by hand instead, so its card cannot wait for ever. A defence has a prompt.
function waits(controls) {
  const roll = controls.parentNode;
  const hasLapsed = controls.dataset.waits === "amount" && now() - timeOf(roll) > AMOUNT_WAITS;
  const hasPrompt = document.getElementById(roll.id.replace("row", "prompt"));
  return !(controls.hidden || hasLapsed || hasPrompt || dismissed().includes(roll.id));
}

// A contest passes as its winner's roll, and not at all for those who are in it.
function passes(roll) {
  const sides = roll.parentNode.matches(".contest") ? [...roll.parentNode.querySelectorAll(".roll")] : [roll];
  const winner = sides.find((side) => side.querySelector(".result .success")) ?? sides[0];
  const isInView = roll.matches(".hero > .mine") || roll.querySelector(".waiting");
  return roll === winner && !sides.some(isMine) && !isInView && isRecent(roll);
}

// Shows a roll, or one of the feed's lines, on the ticker.
function pass(roll) {
  ticker.dataset.colour = roll?.dataset.colour ?? "";
  if (!roll) return ticker.replaceChildren();
  if (roll.matches(".feed-line")) return ticker.replaceChildren(roll.querySelector(".words").cloneNode(true));
  const parts = [".head", ".total", ".result .verdict"].map((part) => roll.querySelector(part)?.cloneNode(true) ?? "");
  const token = Object.assign(document.createElement("span"), { className: "token" });
  token.dataset.initial = [...roll.querySelector(".name").textContent][0].toUpperCase();
  ticker.replaceChildren(token, ...parts);
}

function arrange() {
  showOffers();
  const rolls = [...feed.querySelectorAll(".roll")];
  const mine = newest(rolls.filter((roll) => isMine(roll) || roll.id === decided.id));
  const hero = mine && isRecent(mine) ? mine.parentNode : null;
  // The push may bring a result before the answer does.
  if (mine?.id !== newestMine) tumble(null);
  newestMine = mine?.id;
  for (const roll of rolls) {
    roll.classList.toggle("of-this-sheet", isOfThisSheet(roll));
    roll.classList.toggle("my-side", isMine(roll));
  }
  for (const controls of feed.querySelectorAll("[data-waits]")) controls.classList.toggle("waiting", waits(controls));
  for (const card of feed.children) {
    card.classList.toggle("hero", card === hero);
    card.classList.toggle("to-decide", card.querySelector(".waiting") !== null);
  }
  // A phone shows one more card beside the result. An attack from surprise can wait the longest.
  const undecided = [...feed.querySelectorAll(".to-decide:not(.hero)")];
  const upNext = undecided.find((card) => card.querySelector(".waiting:not([data-offer])")) ?? undecided[0];
  for (const card of feed.children) card.classList.toggle("up-next", card === upNext);
  const lines = [...feed.querySelectorAll(".passes:not(.struck)")].filter(isRecent);
  const passing = newest([...rolls.filter(passes), ...lines]);
  pass(passing);
  for (const card of [...feed.children].slice(LONGEST_FEED)) {
    if (!card.matches(".hero, .to-decide") && !card.contains(passing)) card.remove();
  }
}

function tumble(gesture) {
  tumbling = gesture?.key;
  tray.classList.toggle("tumbling", !!gesture);
  if (!gesture) return;
  const name = gesture.label.replace(/^Roll( the formula| as asked:)? |: Roll\b.*/, "");
  nextRoll.querySelector("b").textContent = name;
  nextRoll.dataset.colour = document.querySelector("#vitals [data-colour]")?.dataset.colour ?? nextRoll.dataset.colour;
  tray.firstElementChild.scrollTop = 0;
}

document.getElementById("feed-toggle").addEventListener("click", ({ currentTarget }) => {
  currentTarget.ariaExpanded = document.getElementById("dock").classList.toggle("open");
});

feed.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-dismiss]")) return;
  localStorage.setItem(DISMISSED, JSON.stringify([target.closest(".roll").id, ...dismissed()].slice(0, LONGEST_FEED)));
  htmx.trigger(feed, "redrawn");
  const places = [...feed.querySelectorAll(".waiting button"), ...feed.querySelectorAll("a")];
  (places.find((place) => place.offsetParent) ?? document.getElementById("feed-toggle")).focus({ preventScroll: true });
});

document.addEventListener("gesture", ({ detail: { source } }) => {
  const gesture = outbox.waiting().at(-1);
  const settled = gesture.url.match(/\/rolls\/(\w+)\/(spend|keep)\/$/)?.[1];
  if (source.closest("[data-waits=point], .prompt") && settled) decided = { id: `row-${settled}`, at: now() };
  else if (source.matches("[data-rolls]") && ROLLS_FOR_ME.test(gesture.url)) tumble(gesture);
});

document.addEventListener("outbox", () => {
  const isOnItsWay = (gesture) => gesture.key === tumbling && !gesture.stopped && !outbox.isLate(gesture);
  if (tumbling && !outbox.waiting().some(isOnItsWay)) tumble(null);
});

document.addEventListener("redrawn", ({ target }) => {
  arrange();
  if (target.id !== "news") return;
  clearTimeout(fading);
  fading = setTimeout(() => target.replaceChildren(), LONG_ENOUGH_TO_READ);
});

arrange();
setInterval(arrange, 30_000);
