// Keeps the screen on, for those who ask. Browsers allow it only over HTTPS or on localhost.

const choice = document.getElementById("awake");
let lock;

// The browser lets go of the lock whenever the page is out of sight.
async function holdIfAsked() {
  const held = lock;
  lock = choice.checked && !document.hidden ? navigator.wakeLock.request("screen") : null;
  // A phone that is saving its battery may refuse.
  lock?.catch(() => (choice.checked = false));
  (await held?.catch(() => null))?.release();
}

if (navigator.wakeLock) {
  choice.parentNode.hidden = false;
  choice.checked = localStorage.awake === "true";
  choice.addEventListener("change", () => {
    localStorage.awake = choice.checked;
    holdIfAsked();
  });
  document.addEventListener("visibilitychange", holdIfAsked);
  holdIfAsked();
}
