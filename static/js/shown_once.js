// Some browsers keep a page for Back even when they were told not to store it.
addEventListener("pagehide", () => document.querySelector("[data-shown-once]")?.remove());
