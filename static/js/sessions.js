// The Sessions page: the reader's own clock, on the page and in the recap that is copied.

const texts = [...document.querySelectorAll("#copying textarea")];

for (const element of document.querySelectorAll(".recap time")) {
  const style = "day" in element.dataset ? { dateStyle: "long" } : { timeStyle: "short" };
  const local = new Date(element.dateTime).toLocaleString([], style);
  // An evening in America is the next day in UTC, which is all that the server knows.
  if (element.id === "day")
    for (const text of texts) text.value = text.value.replace(`\n${element.textContent}`, `\n${local}`);
  element.textContent = local;
}

// The page is not live, so it is fetched again after a change.
document.addEventListener("done", ({ detail }) => {
  const address = detail.control.closest("[data-then]")?.dataset.then;
  if (address) location.assign(address);
  else location.reload();
});
