// The history's pages are not live, and a ruling adds entries, so they reload after one.
// What was changed inside a fold stays in view.
document.addEventListener("done", ({ detail: { control } }) => {
  const folded = control.closest(".fold > .entry");
  if (folded) history.replaceState(null, "", `#${folded.id}`);
  location.reload();
});

const filters = document.getElementById("filters");

if (filters && matchMedia("(min-width: 60rem)").matches) filters.querySelector("details").open = true;

// The address holds only the filters that are set, and a day is the reader's day.
filters?.addEventListener("formdata", ({ formData }) => {
  const dated = formData.get("since") || formData.get("until");
  formData.set("zone", dated ? Intl.DateTimeFormat().resolvedOptions().timeZone : "");
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});

// Not every browser opens a fold when a link leads into it.
function showLinked() {
  const linked = document.getElementById(location.hash.slice(1));
  const fold = linked?.closest(".fold");
  if (!fold) return;
  fold.open = true;
  linked.scrollIntoView();
}

showLinked();
addEventListener("hashchange", showLinked);
