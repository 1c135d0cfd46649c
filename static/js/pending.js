// Shows what is in the outbox, and lets its maker decide about anything that has waited long.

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
  const words = element("span", { className: "grow" }, element("b", {}, gesture.label));
  const row = element("li", { className: "row stuck" }, words);
  if (outbox.isLate(gesture)) {
    words.setAttribute("role", "alert");
    words.append(" has not got through, and is stopped.");
    row.append(choice("Send", gesture, () => outbox.add(gesture)));
  } else {
    words.append(" is not saved yet. It goes as soon as it can.");
  }
  row.append(choice("Discard", gesture, () => outbox.discard(gesture.key)));
  return row;
}

function draw() {
  const waiting = outbox.waiting();
  const stuck = waiting.filter((gesture) => Date.now() - gesture.at >= outbox.DICE_PATIENCE);
  const labels = waiting.filter((gesture) => !stuck.includes(gesture)).map((gesture) => gesture.label);
  const line = [outbox.trouble(), labels.length && `Sending: ${labels.join(", ")}`].filter(Boolean).join(" ");

  // Rows that have not changed are left alone, with any focus that they have.
  const rows = JSON.stringify(stuck.map((gesture) => [gesture.key, outbox.isLate(gesture)]));
  if (rows !== drawn) list.replaceChildren(...stuck.map(rowFor));
  drawn = rows;
  const sending = list.querySelector(".sending") ?? element("li", { className: "sending" });
  if (sending.textContent !== line) sending.textContent = line;
  if (!line) sending.remove();
  else if (!sending.isConnected) list.append(sending);

  clearTimeout(tick);
  if (waiting.length) tick = setTimeout(draw, 500);
}

document.addEventListener("outbox", draw);
