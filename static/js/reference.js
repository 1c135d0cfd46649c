// The rules page's contents, and its Find. Without this, the contents are still plain links.

const nav = document.querySelector(".contents");
const contents = nav.querySelector("details");
const field = document.getElementById("find-rule");
const found = document.getElementById("found-rules");
const lines = found.appendChild(document.createElement("ul"));
const wide = matchMedia("(min-width: 56rem)");
const NOTHING = "Nothing here has that name. Try fewer letters.";

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/\s+/g, " ").trim().toLowerCase();

// Each place is listed with the heading that it comes under.
let chapter = "";
let heading = "";
const places = [...document.querySelectorAll("#rules [id]")].map((place) => {
  const title = (place.querySelector(".name, summary") ?? place).textContent.split(":")[0].trim();
  const section = { H2: "", H3: chapter }[place.tagName] ?? heading;
  if (place.matches("h2")) chapter = title;
  if (place.matches("h2, h3")) heading = title;
  return { id: place.id, title, section, name: plain(title), text: plain(place.textContent) };
});

function line({ id, title, section }) {
  const link = Object.assign(document.createElement("a"), { href: `#${id}` });
  link.append(title, " ", Object.assign(document.createElement("small"), { textContent: section }));
  const item = document.createElement("li");
  item.append(link);
  return item;
}

// Names come before descriptions, so Enter goes to the thing that was typed.
function find() {
  const typed = plain(field.value);
  const tests = [
    ({ name }) => name.startsWith(typed),
    ({ name }) => name.includes(typed),
    ({ text }) => text.includes(typed),
  ];
  const matches = typed ? [...new Set(tests.flatMap((test) => places.filter(test)))] : [];
  found.hidden = !typed;
  contents.open = wide.matches;
  lines.replaceChildren(...matches.map(line));
  const outcome = matches.length ? `${matches.length} found` : NOTHING;
  found.querySelector("p").textContent = typed && outcome;
}

function putAway() {
  field.value = "";
  find();
}

field.addEventListener("input", find);
field.addEventListener("keydown", ({ key }) => key === "Enter" && found.querySelector("a")?.click());
wide.addEventListener("change", putAway);
nav.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  (found.hidden && !wide.matches ? contents.firstElementChild : field).focus();
  putAway();
});

document.addEventListener("click", ({ target }) => {
  if (contents.firstElementChild.contains(target)) {
    field.value = "";
    found.hidden = true;
  } else if (target.closest("a") || !nav.contains(target)) {
    // A link that has left the page can no longer be followed, so it goes after the click.
    setTimeout(putAway);
  }
});

function unfold() {
  const place = document.getElementById(location.hash.slice(1));
  if (place?.matches("details")) place.open = true;
}
addEventListener("hashchange", unfold);

// What the GM asks for also sticks to the top, and the contents must stay clear of it.
const prompts = document.getElementById("prompts");
if (prompts) {
  const clear = () => document.documentElement.style.setProperty("--prompts", `${prompts.offsetHeight}px`);
  new ResizeObserver(clear).observe(prompts);
}

putAway();
unfold();
