// The history's pages are not live, and a ruling adds entries, so they reload after one.
document.addEventListener("done", () => location.reload());

const filters = document.getElementById("filters");

if (filters && matchMedia("(min-width: 60rem)").matches) filters.querySelector("details").open = true;

// The address holds only the filters that are set, and a day is the reader's day.
filters?.addEventListener("formdata", ({ formData }) => {
  const dated = formData.get("since") || formData.get("until");
  formData.set("zone", dated ? Intl.DateTimeFormat().resolvedOptions().timeZone : "");
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});
