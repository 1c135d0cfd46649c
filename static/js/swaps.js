// Two ways for htmx to swap that disturb nothing: "morph" for a part, "cards" for the feed.

const LONGEST_FEED = 40;

// When each part or card last arrived by socket. An answer to an older request would be stale,
// and anything that it would add is in a push that is still to come.
const pushedAt = new Map();
let requestedAt = null;

function isFresh(id) {
  if (requestedAt === null) pushedAt.set(id, performance.now());
  return requestedAt === null || !(pushedAt.get(id) > requestedAt);
}

// What htmx must look at again. Setting up an element anew would drop the requests it has queued.
const rewired = new Set();

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches("textarea, input:not([type=hidden], [type=checkbox], [type=radio])")) {
    // Unsaved typing stays, and so does the value that it started from.
    if (old.value !== old.defaultValue && old.value !== fresh.value) return;
    if (old.defaultValue !== fresh.defaultValue) old.defaultValue = fresh.defaultValue;
    if (old.value !== fresh.value) old.value = fresh.value;
  } else {
    if (old.defaultChecked !== fresh.defaultChecked) old.checked = fresh.defaultChecked;
    if (old.defaultSelected !== fresh.defaultSelected) old.selected = fresh.defaultSelected;
    morphChildren(old, fresh);
  }
  if (old.classList.contains("htmx-request")) fresh.classList.add("htmx-request");
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || name === "tabindex" || value === old.getAttribute(name)) continue;
    if (name === "hx-get" || name === "hx-post") rewired.add(old);
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

const isLocal = (node) => node.classList?.contains("refusal");
const idOf = (node) => node.getAttribute?.("id");

// Nodes that stay are never moved, since moving one would take away its focus.
function morphChildren(parent, freshParent) {
  const olds = [...parent.childNodes].filter((node) => !isLocal(node));
  const pairs = [...freshParent.childNodes].map((fresh) => {
    const at = olds.findIndex((old) => old.nodeName === fresh.nodeName && idOf(old) === idOf(fresh));
    return [at < 0 ? null : olds.splice(at, 1)[0], fresh];
  });
  olds.forEach((old) => old.remove());
  let next = parent.firstChild;
  for (const [old, fresh] of pairs) {
    while (next && isLocal(next)) next = next.nextSibling;
    const node = old ?? fresh;
    if (old?.nodeType === Node.ELEMENT_NODE) {
      while (next && next !== old && next.nodeType === Node.TEXT_NODE) next = next.nextSibling;
    }
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    if (old) morph(old, fresh);
    else if (fresh.nodeType === Node.ELEMENT_NODE) rewired.add(fresh);
  }
}

function announce(card) {
  const words = [...card.querySelectorAll(".head, .total, .effect")].map((part) => part.textContent);
  return words.join(". ").replace(/\s+/g, " ");
}

function placeCard(feed, card) {
  const old = document.getElementById(card.id);
  const news = announce(card);
  if (!old || announce(old) !== news) {
    const announcer = document.getElementById("announcer");
    announcer?.append(Object.assign(document.createElement("p"), { textContent: news }));
    if (announcer?.children.length > 5) announcer.firstChild.remove();
  }
  if (old) return morph(old, card);
  card.classList.add("new");
  rewired.add(card);
  const older = [...feed.children].find((other) => +other.dataset.at < +card.dataset.at);
  feed.insertBefore(card, older ?? null);
  while (feed.children.length > LONGEST_FEED) feed.lastElementChild.remove();
}

htmx.defineExtension("swaps", {
  handleSwap(style, target, fresh) {
    if (style !== "cards" && style !== "morph") return false;
    const focused = document.activeElement;
    const place = target.contains(focused) && focused.closest("article, section");
    if (style === "cards") {
      [...fresh.children].filter((card) => isFresh(card.id)).forEach((card) => placeCard(target, card));
    } else if (isFresh(target.id)) {
      morphChildren(target, fresh);
    }
    // The button that was pressed may be gone. The keyboard carries on from where it was.
    if (place && !focused.isConnected) {
      const nearest = place.isConnected ? place : target;
      nearest.tabIndex = -1;
      nearest.focus({ preventScroll: true });
    }
    rewired.forEach((element) => htmx.process(element));
    rewired.clear();
    htmx.trigger(target, "redrawn");
    return true;
  },
});

document.addEventListener("htmx:beforeRequest", ({ detail }) => (detail.xhr.sentAt = performance.now()));
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  requestedAt = detail.xhr.sentAt;
  // A push has removed the button that was pressed, and htmx would look for targets beside it.
  if (!detail.requestConfig.elt.isConnected) detail.shouldSwap = false;
});
document.addEventListener("pushed", ({ detail }) => {
  requestedAt = null;
  htmx.swap(document.body, detail.html, { swapStyle: "none", settleDelay: 0 });
});
