// Any change to an award asks again who would get what. kit.js does the asking.

document.addEventListener("input", ({ target }) => {
  const asker = target.closest("#award")?.elements.preview;
  if (asker && asker !== target) asker.dispatchEvent(new Event("input", { bubbles: true }));
});
