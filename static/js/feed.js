// The feed in the dock.

// A card offers its Sneak Attack for as long as the sheet shows the surprise that it won.
function showOffers() {
  for (const offer of document.querySelectorAll("[data-offer]")) {
    offer.hidden = !document.querySelector(`[data-surprise="${offer.dataset.offer}"]`);
    offer.closest(".card").classList.toggle("to-decide", !offer.hidden);
  }
}

document.getElementById("feed-toggle").addEventListener("click", ({ currentTarget }) => {
  currentTarget.ariaExpanded = document.getElementById("dock").classList.toggle("open");
});

document.addEventListener("gesture", ({ detail: { source } }) => {
  if (source.matches("[data-rolls]")) document.querySelector(".tray").scrollTop = 0;
});

const LONG_ENOUGH_TO_READ = 8_000;
let fading;

document.addEventListener("redrawn", ({ target }) => {
  showOffers();
  if (target.id !== "news") return;
  clearTimeout(fading);
  fading = setTimeout(() => target.replaceChildren(), LONG_ENOUGH_TO_READ);
});

showOffers();
