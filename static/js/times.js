// Order is the server's. Only the way a time reads is the browser's.

function localise() {
  const today = new Date().toDateString();
  for (const element of document.querySelectorAll("time[datetime]")) {
    if (!element.textContent.endsWith("UTC")) continue;
    const time = new Date(element.dateTime);
    const withDate = "date" in element.dataset || time.toDateString() !== today;
    element.textContent = time.toLocaleString([], { timeStyle: "short", dateStyle: withDate ? "medium" : undefined });
  }
}

localise();
document.addEventListener("redrawn", localise);
document.addEventListener("htmx:afterSwap", localise);
