// On a page with no sheet, a player still hears that the GM has asked for a roll.

const title = document.title;

document.addEventListener("pushed", ({ detail }) => {
  const fresh = new DOMParser().parseFromString(detail.html, "text/html").getElementById("prompts");
  if (!fresh) return;
  const count = fresh.children.length;
  document.getElementById("prompts").replaceChildren(...fresh.children);
  document.title = count ? `(${count}) ${title}` : title;
});
