// Shows what is in the outbox, and lets its maker decide about anything that is late.

const list = document.getElementById("outbox");
let drawn, tick;

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

const choice = (text, gesture, onclick) =>
  element("button", { type: "button", ariaLabel: `${text}: ${gesture.label}`, value: gesture.key, onclick }, text);

function rowFor(gesture) {
  const fate = gesture.stopped
    ? " did not get through."
    : " has had no answer. If it is not done already, it waits for you.";
  const words = element("span", { className: "grow" }, element("b", {}, gesture.label), fate);
  words.setAttribute("role", "alert");
  const send = choice("Send", gesture, () => outbox.add(gesture));
  const discard = choice("Discard", gesture, () => outbox.discard(gesture.key));
  return element("li", { className: "row late" }, words, send, discard);
}

function draw() {
  const waiting = outbox.waiting();
  const late = waiting.filter((gesture) => gesture.stopped || outbox.isLate(gesture));
  const labels = waiting.filter((gesture) => !late.includes(gesture)).map((gesture) => gesture.label);
  const line = [outbox.trouble(), labels.length && `Sending: ${labels.join(", ")}`].filter(Boolean).join(" ");

  // Rows that have not changed are left alone, with any focus that they have.
  const rows = JSON.stringify(late.map((gesture) => [gesture.key, gesture.stopped]));
  if (rows !== drawn) list.replaceChildren(...late.map(rowFor));
  drawn = rows;
  const sending = list.querySelector(".sending") ?? element("li", { className: "sending" });
  if (sending.textContent !== line) sending.textContent = line;
  if (!line) sending.remove();
  else if (!sending.isConnected) list.append(sending);

  clearTimeout(tick);
  if (waiting.length) tick = setTimeout(() => document.dispatchEvent(new Event("outbox")), 500);
}

document.addEventListener("outbox", draw);
