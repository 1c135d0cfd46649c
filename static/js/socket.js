// Keeps the page's socket open. Every connection begins with whatever the page lacks.

const UNWELCOME = 4403;
const OUTDATED = 4409;
const LONGEST_SILENCE = 35_000; // The server sends something every 15 seconds.
const LONGEST_WAIT = 3_000;

const { socket: path, home, has } = document.querySelector("[data-socket]").dataset;
const { drawnFor } = document.querySelector("[data-drawn-for]").dataset;
const address = `${location.origin.replace("http", "ws")}${path}${path.includes("?") ? "&" : "?"}${drawnFor}`;
// Only the first attempt can be sure that the page is still as it came.
let untouched = has ? `&has=${has}` : "";
const notice = document.getElementById("offline") ?? {};
const offline = notice.textContent;
const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
let socket,
  timer,
  heardAt,
  failures = 0;

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function drop({ leaving } = {}) {
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  // Closing one that is still opening is logged as a failure, and leaving the page ends it anyway.
  if (leaving && socket.readyState === WebSocket.CONNECTING) socket.onopen = ({ target }) => target.close();
  else socket.close();
  socket = null;
  delete document.body.dataset.connected;
}

function lost(reason) {
  untouched = "";
  drop();
  notice.textContent = reason || offline;
  notice.hidden = false;
  after(Math.min(LONGEST_WAIT, 250 * 2 ** failures++) * (0.5 + Math.random() / 2), connect);
}

function closed({ code, reason }) {
  if (code !== UNWELCOME && code !== OUTDATED) return lost(reason);
  drop();
  clearTimeout(timer);
  if (code === OUTDATED) return location.reload();
  // Whatever is secret goes from view now, however slow the next page is.
  document.body.hidden = true;
  document.title = "Boxcars";
  // A tab that is out of sight leaves when it is looked at. By then it has any new cookie that
  // another tab was given, as happens on a change of password.
  const leave = () => location.replace(home);
  if (document.hidden) document.addEventListener("visibilitychange", leave, { once: true });
  else leave();
}

function connect() {
  drop();
  if (!navigator.onLine) return lost();
  socket = new WebSocket(address + untouched);
  untouched = "";
  after(10_000, lost);
  socket.onclose = closed;
  socket.onmessage = ({ data }) => {
    heardAt = Date.now();
    after(LONGEST_SILENCE, lost);
    if (data.trim()) tell("pushed", { html: data });
    if ("connected" in document.body.dataset) return;
    document.body.dataset.connected = "";
    notice.hidden = true;
    failures = 0;
    tell("connected");
  };
}

addEventListener("offline", () => lost());
addEventListener("online", connect);
addEventListener("pagehide", () => {
  drop({ leaving: true });
  clearTimeout(timer);
});
addEventListener("pageshow", connect);
// A phone that slept has a socket that looks open and is not.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && !(Date.now() - heardAt < 2_000)) connect();
});
