// On a page with no sheet, a player still hears that the table is waiting on them.

// What the first push brings was waiting before the page was opened, and needs no sound.
let quietly = true;

document.addEventListener("pushed", ({ detail }) => {
  const fresh = new DOMParser().parseFromString(detail.html, "text/html").getElementById("prompts");
  if (!fresh) return;
  document.getElementById("prompts").replaceChildren(...fresh.children);
  document.dispatchEvent(new CustomEvent("prompted", { detail: { quietly } }));
  quietly = false;
});
