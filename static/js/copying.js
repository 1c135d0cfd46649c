// A button with data-copies copies the textarea that it names. That is shown, and stays selected
// for a browser that will not copy.

document.addEventListener("click", async ({ target }) => {
  const text = document.getElementById(target.closest("[data-copies]")?.dataset.copies);
  if (!text) return;
  const place = text.closest("[data-copying]");
  for (const each of place.querySelectorAll("textarea")) each.hidden = each !== text;
  if (place.matches("dialog:not([open])")) place.showModal();
  text.focus();
  text.setSelectionRange(0, text.value.length);
  // Pages served over plain HTTP have no navigator.clipboard, so the old way is tried first.
  const isCopied =
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(text.value).then(
      () => true,
      () => false,
    ));
  text.scrollTop = 0;
  const { what } = text.dataset;
  place.querySelector("[role=status]").textContent = isCopied
    ? `Copied ${what}.`
    : `This is ${what}: copy it from here.`;
});
