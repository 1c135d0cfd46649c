// A second tap on one spot is ignored when it cannot have been meant: it repeats a gesture at
// once, or it lands on a control that has only just appeared there.

const DOUBLE_TAP = 400;
const TIME_TO_NOTICE = 700;
const FINGER = 32;
const CONTROLS = "button, a, .passing"; // A tap on a passing refusal uncovers what lies under it.
const MEANING = ["hx-post", "hx-get", "hx-vals", "href", "name", "value"];

// Where the last tap fell, and what the control there would do. A change in that is what counts
// as something new. A reload would bring new things too, so the last gesture's are kept for it.
let { spot, meant } = JSON.parse(sessionStorage.lastGesture ?? "{}");
sessionStorage.removeItem("lastGesture");
let unready, timer;

const controlAt = ({ x, y }) => document.elementFromPoint(x, y)?.closest(CONTROLS);
const meaningOf = (control) => control && MEANING.map((name) => control.getAttribute(name)).join();

function hold(control, time) {
  unready?.classList.remove("unready");
  unready = control;
  unready?.classList.add("unready");
  clearTimeout(timer);
  if (control) timer = setTimeout(hold, time);
}

function spotOf(event, control) {
  if (event.detail) return { x: event.clientX, y: event.clientY };
  const box = control.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

function forget() {
  spot = null;
  hold(null);
}

document.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest(CONTROLS);
    // Enter in a field clicks its form's button too, and is no tap.
    if (!control || !(event.detail || control === document.activeElement)) return forget();
    const here = spotOf(event, control);
    if (control === unready && Math.hypot(here.x - spot.x, here.y - spot.y) < FINGER) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    [spot, meant] = [here, meaningOf(control)];
    const posts = control.matches("[hx-post]") || (control.type === "submit" && control.form?.matches("[hx-post]"));
    hold(posts && !control.matches("[data-repeats]") ? control : null, DOUBLE_TAP);
    sessionStorage.lastGesture = JSON.stringify(posts ? { spot, meant } : {});
  },
  { capture: true },
);

function lookAgain() {
  if (!spot) return;
  const control = controlAt(spot);
  if (meaningOf(control) !== meant) hold(control, TIME_TO_NOTICE);
  meant = meaningOf(control);
}

lookAgain();
new MutationObserver(lookAgain).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: [...MEANING, "open", "hidden"],
});

// What scrolls into the spot has not appeared there.
addEventListener(
  "scroll",
  () => {
    if (spot) meant = meaningOf(controlAt(spot));
  },
  { capture: true, passive: true },
);

// These show that the finger has moved on. A touch that turns into a scroll is cancelled.
for (const name of ["beforeinput", "wheel", "pointercancel"]) addEventListener(name, forget, { passive: true });
