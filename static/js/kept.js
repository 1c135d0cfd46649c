// What this device keeps for the person who is signed in, until the server has it.
// Names that begin with "own " are theirs too, and are never sent.
// The sign-in page runs this with nobody signed in, which is how signing out clears it.

const PREFIX = "unsaved ";
const { person } = document.querySelector("[data-person]").dataset;

const namesUnder = (prefix) => Object.keys(localStorage).filter((name) => name.startsWith(prefix));

if (localStorage.person !== person) {
  [...namesUnder(PREFIX), ...namesUnder("own ")].forEach((name) => localStorage.removeItem(name));
  localStorage.person = person;
}

document.getElementById("unsaved")?.toggleAttribute("hidden", !namesUnder(PREFIX).length);

// Each record has an entry of its own, so that two tabs cannot overwrite each other's.
globalThis.kept = (kind) => {
  const prefix = `${PREFIX}${kind} `;
  const read = (name) => JSON.parse(localStorage.getItem(name));
  return {
    all: () => namesUnder(prefix).map(read).filter(Boolean),
    get: (key) => read(prefix + key),
    put: (record) => localStorage.setItem(prefix + record.key, JSON.stringify(record)),
    drop: (key) => localStorage.removeItem(prefix + key),
  };
};
