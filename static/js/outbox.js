// Every change leaves this device through one outbox: oldest first, one at a time, and again
// under the same key until it is answered. The server carries out each key once.
//
// A gesture is { url, body, label, rolls }. Past its deadline it is late, and the server will not
// begin it. Once the server has said that it never did, it is stopped, and the rest go on.
//
// Its life is told in events on the document:
//   gesture    it has been made                       from gestures.js and fields.js
//   outbox     what is waiting has changed            from here
//   sending    a try is about to leave                from here
//   answered   it is off the line, one way or other   from here
//   done, refused   which way, and at which control   from gestures.js and fields.js

const DICE_PATIENCE = 15_000;
const PATIENCE = 12 * 60 * 60_000;
const FIRST_TIMEOUT = 5_000;
const LONGEST_TIMEOUT = 20_000;
const LONGEST_PAUSE = 3_000;
const LONGEST_KEEPALIVE = 60_000; // Browsers refuse to let a larger request outlive its page.

const gestures = kept("gesture");
const settings = document.getElementById("outbox").dataset;
let serverLead = settings.now * 1000 - Date.now();
let isSending = false;
let trouble = "";
let takeOver;
let wake = () => {};

const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const waiting = () => gestures.all().sort((one, other) => one.place - other.place);
const next = () => waiting().find((gesture) => !gesture.stopped);
const deadline = (gesture) => gesture.at + (gesture.rolls ? DICE_PATIENCE : PATIENCE);
const isLate = (gesture) => Date.now() >= deadline(gesture);

// crypto.randomUUID is withheld from pages served over plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// A gesture that has a key is being sent afresh, by its maker's choice.
function add(gesture) {
  const place = (waiting().at(-1)?.place ?? 0) + 1;
  const added = {
    key: newKey(),
    page: document.body.dataset.socket,
    ...gesture,
    place,
    at: Date.now(),
    stopped: false,
  };
  gestures.put(added);
  sendAll();
  return added;
}

function discard(key) {
  gestures.drop(key);
  sendAll();
}

// Past its deadline the server only says whether it has already done what a gesture asks, so
// neither a later try nor one that was stuck on the way can roll by surprise.
function post(gesture, signal) {
  const body = new URLSearchParams([...gesture.body, ["request_key", gesture.key]]);
  const headers = {
    "HX-Request": "true",
    "HX-Current-URL": location.href,
    "X-CSRFToken": settings.csrf,
    "Do-By": isLate(gesture) ? 0 : Math.round(deadline(gesture) + serverLead),
  };
  const keepalive = `${body}`.length < LONGEST_KEEPALIVE;
  return fetch(gesture.url, { method: "POST", body, headers, keepalive, signal, redirect: "manual" });
}

async function ask(gesture, timeout) {
  const signal = AbortSignal.timeout(timeout);
  let response = await post(gesture, signal);
  if (response.status === 403) {
    // Signing in again in another tab changes the token that this page was given.
    const page = await fetch(location.href, { signal });
    const fresh = parse(await page.text()).getElementById("outbox");
    if (fresh) settings.csrf = fresh.dataset.csrf;
    response = await post(gesture, signal);
  }
  const html = await response.text();
  const refusal = response.ok ? null : parse(html).querySelector("body > .refusal");
  return { response, html, refusal };
}

// Returns why the gesture must be tried again, or nothing once it is off the line.
function settle(gesture, { response, html, refusal }) {
  const { status, type } = response;
  if (type === "opaqueredirect") return "You are signed out.";
  if (status === 408 || status === 429 || status > 500) {
    return refusal?.textContent.trim() ?? "The server is not answering.";
  }
  if (refusal?.dataset.now) {
    serverLead = refusal.dataset.now - Date.now();
    const latest = gestures.get(gesture.key);
    if (latest && !isLate(latest)) return "The line is slow.";
    if (latest) gestures.put({ ...latest, stopped: true });
  } else {
    gestures.drop(gesture.key);
    tell("answered", { gesture, response, html, refusal });
  }
}

function pause(tries) {
  return new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, Math.min(LONGEST_PAUSE, 125 * 2 ** tries));
  });
}

async function sendAll() {
  wake();
  if (isSending) return tell("outbox");
  isSending = true;
  let tries = 0;
  let timeout = FIRST_TIMEOUT;
  for (let gesture = next(); gesture; gesture = next()) {
    tell("sending");
    const asking = ask(gesture, timeout);
    tell("outbox");
    try {
      trouble = settle(gesture, await asking) ?? "";
    } catch (error) {
      // A line that is only slow must be given long enough in the end.
      if (["TimeoutError", "AbortError"].includes(error.name)) timeout = Math.min(2 * timeout, LONGEST_TIMEOUT);
      trouble = "No answer yet.";
    }
    if (trouble) {
      tell("outbox");
      await pause(++tries);
    } else {
      [tries, timeout] = [0, FIRST_TIMEOUT];
    }
  }
  [isSending, trouble] = [false, ""];
  tell("outbox");
}

globalThis.outbox = { add, discard, waiting, isLate, trouble: () => trouble };

addEventListener("online", sendAll);
addEventListener("pageshow", sendAll);
document.addEventListener("connected", sendAll);
// Another tab sends its own gestures, unless it is closed first.
addEventListener("storage", () => {
  tell("outbox");
  clearTimeout(takeOver);
  takeOver = setTimeout(sendAll, FIRST_TIMEOUT);
});
