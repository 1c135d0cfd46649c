// The Sessions page: the reader's own clock, and copying a recap.

const texts = [...document.querySelectorAll("#copying textarea")];

for (const element of document.querySelectorAll(".recap time")) {
  const style = "day" in element.dataset ? { dateStyle: "long" } : { timeStyle: "short" };
  const local = new Date(element.dateTime).toLocaleString([], style);
  // An evening in America is the next day in UTC, which is all that the server knows.
  if (element.id === "day")
    for (const text of texts) text.value = text.value.replace(`\n${element.textContent}`, `\n${local}`);
  element.textContent = local;
}

// The dialog shows what was copied, and leaves it selected for a browser that will not copy.
document.addEventListener("click", async ({ target }) => {
  const text = document.getElementById(target.closest("[data-copies]")?.dataset.copies);
  if (!text) return;
  for (const each of texts) each.hidden = each !== text;
  const dialog = text.closest("dialog");
  if (!dialog.open) dialog.showModal();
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
  document.getElementById("copied").textContent = isCopied ? `Copied ${what}.` : `This is ${what}: copy it from here.`;
});

// The page is not live, so it is fetched again after a change.
document.addEventListener("done", ({ detail }) => {
  const address = detail.control.closest("[data-then]")?.dataset.then;
  if (address) location.assign(address);
  else location.reload();
});
