// Puts what the server draws on the page, disturbing nothing: "morph" for a part, "cards" for the feed.

// What the page's own scripts and its reader have set. The server knows nothing of these.
const LOCAL_ATTRIBUTES = ["open", "tabindex", "aria-busy", "aria-invalid"];

// The parts and rolls that the socket has brought since the request in flight left. Its answer
// may be older than they are, and anything newer in it is in a push that is still to come.
const pushed = new Set();
let isAnswer = false;

function isFresh(id) {
  if (!isAnswer) pushed.add(id);
  return !isAnswer || !pushed.has(id);
}

const isTyped = (node) => node.matches?.("textarea, input:not([type=hidden], [type=checkbox], [type=radio])");

const callbacks = {
  beforeNodeMorphed(old, fresh) {
    // The server draws an empty place for whatever the page has fetched for itself.
    if (old.isEqualNode(fresh) || (old.id === fresh.id && old.matches?.("[data-fetched]"))) return false;
    // Only what the server holds changes here. fields.js decides what a field shows.
    if (isTyped(old) && old.defaultValue !== fresh.defaultValue) old.defaultValue = fresh.defaultValue;
    // A choice that has not been sent yet stays, unless the server's own has changed.
    if (old.defaultChecked === fresh.defaultChecked && old.checked !== fresh.checked) fresh.checked = old.checked;
    if (old.defaultSelected === fresh.defaultSelected && old.selected !== fresh.selected) fresh.selected = old.selected;
  },
  beforeAttributeUpdated: (name, element) =>
    !LOCAL_ATTRIBUTES.includes(name) && !(name === "value" && isTyped(element)),
  beforeNodeRemoved: (node) => !node.classList?.contains("refusal"),
};

const rollsOn = (card) => [...card.querySelectorAll(".roll")];
const shown = (roll) => document.getElementById(roll.id);

function wordsOf(roll) {
  const parts = roll?.querySelectorAll(".head, .total, .verdict, .amount, .effect") ?? [];
  return [...parts].map((part) => part.textContent.trim()).join(". ");
}

// Only what is new on a card is read out, however often the card is sent.
function announce(card) {
  const news = rollsOn(card).filter((roll) => wordsOf(roll) !== wordsOf(shown(roll)));
  if (!news.length) return;
  readOut([...news.map(wordsOf), card.querySelector(".tally")?.textContent]);
}

function readOut(words) {
  const announcer = document.getElementById("announcer");
  announcer.append(Object.assign(document.createElement("p"), { textContent: words.filter(Boolean).join(". ") }));
  if (announcer.children.length > 5) announcer.firstChild.remove();
}

// Dice that were not on the page before come to rest, with their real faces up from the start.
function land(id, before) {
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  for (const die of [...document.querySelectorAll(`#${id} .die`)].slice(before)) {
    die.animate({ rotate: ["-140deg", "0deg"] }, { duration: 250, easing: "ease-out" });
  }
}

function put(feed, item) {
  // One from the future was made under a fast clock, and must not stay on top of later ones.
  const isOlder = ({ dataset: { at } }) => +at < +item.dataset.at || +at > Date.now() / 1000 + 60;
  if (shown(item)) Idiomorph.morph(shown(item), item, { callbacks });
  else feed.insertBefore(item, [...feed.children].find(isOlder) ?? null);
}

function placeCard(feed, card) {
  announce(card);
  const dice = rollsOn(card).map((roll) => [roll.id, shown(roll)?.querySelectorAll(".die").length]);
  const old = document.getElementById(card.id);
  // A reveal can join rolls that were on cards of their own.
  const joined = rollsOn(card).map((roll) => shown(roll)?.closest("article"));
  for (const other of joined) if (other !== old) other?.remove();
  put(feed, card);
  for (const [id, before] of dice) land(id, before);
}

// A withdrawn note comes hidden and empty.
function placeLine(feed, line) {
  if (line.hidden) return shown(line)?.remove();
  if (!shown(line) && !line.matches(".struck"))
    readOut([...line.querySelectorAll(".words > *")].map((part) => part.textContent));
  put(feed, line);
}

htmx.defineExtension("swaps", {
  handleSwap(style, target, fresh) {
    if (style !== "cards" && style !== "morph") return false;
    const focused = document.activeElement;
    const place = target.contains(focused) && focused.closest("article, section, .feed-line");
    if (style === "cards") {
      // A card can gain rolls, and with them a new id, so it is its rolls that must be fresh.
      const areFresh = (card) => rollsOn(card).every((roll) => isFresh(roll.id));
      for (const item of [...fresh.children]) {
        if (item.matches(".card") && areFresh(item)) placeCard(target, item);
        else if (item.matches(".feed-line") && isFresh(item.id)) placeLine(target, item);
      }
    } else if (isFresh(target.id)) {
      Idiomorph.morph(target, [...fresh.childNodes], { morphStyle: "innerHTML", callbacks });
    }
    // The button that was pressed may be gone. The keyboard carries on from where it was.
    if (place && !focused.isConnected) {
      const nearest = place.isConnected ? place : target;
      nearest.tabIndex = -1;
      nearest.focus({ preventScroll: true });
    }
    htmx.process(target);
    htmx.trigger(target, "redrawn");
    return true;
  },
});

function swap(html, options) {
  isAnswer = options.isAnswer;
  htmx.swap(document.body, html, { swapStyle: "none", settleDelay: 0 });
}

document.addEventListener("sending", () => pushed.clear());
document.addEventListener("pushed", ({ detail }) => swap(detail.html, { isAnswer: false }));
// The outbox is the whole device's, so an answer may hold another character's sheet.
document.addEventListener("answered", ({ detail: { gesture, response, html } }) => {
  if (response.ok && gesture.page === document.body.dataset.socket) swap(html, { isAnswer: true });
});
