// Keeps the page's socket open. Every connection begins with whatever the page lacks.

const UNWELCOME = 4403;
const LONGEST_SILENCE = 35_000; // The server sends something every 15 seconds.
const LONGEST_WAIT = 3_000;

const { socket: path, home, has } = document.querySelector("[data-socket]").dataset;
// Only the first attempt can be sure that the page is still as it came.
let untouched = has ? `${path.includes("?") ? "&" : "?"}has=${has}` : "";
const notice = document.getElementById("offline") ?? {};
const offline = notice.textContent;
const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
let socket, timer, heardAt, failures = 0;

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function drop() {
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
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

function connect() {
  drop();
  if (!navigator.onLine) return lost();
  socket = new WebSocket(location.origin.replace("http", "ws") + path + untouched);
  untouched = "";
  after(10_000, lost);
  socket.onclose = ({ code, reason }) => (code === UNWELCOME ? location.assign(home) : lost(reason));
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
  drop();
  clearTimeout(timer);
});
addEventListener("pageshow", connect);
// A phone that slept has a socket that looks open and is not.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && !(Date.now() - heardAt < 2_000)) connect();
});
