// The keypad changes health or a count by an amount, and first shows what that would leave.

const keypad = document.getElementById("keypad");
const form = keypad?.querySelector("form");
const choices = document.getElementById("keypad-choices");
let opener;

const grouped = (number) => number.toLocaleString("en").replace("-", "−");

const sheetOf = (button) => button.dataset.url.match(/.*\/characters\/\w+\//)[0];

function gaugesOf(button) {
  const parts = button.matches("[data-of]") ? [button] : [...button.querySelectorAll("[data-of]")];
  return parts.map(({ dataset }) => ({
    name: dataset.of,
    value: +dataset.amount,
    most: dataset.most ? +dataset.most : Infinity,
  }));
}

// As the server does it: a loss empties the pools in order, and a gain fills them in reverse.
function after(change) {
  const gauges = gaugesOf(opener);
  const least = opener.dataset.keypad === "health" ? 0 : -Infinity;
  for (const gauge of change < 0 ? gauges : [...gauges].reverse()) {
    const value = Math.max(least, Math.min(gauge.value + change, Math.max(gauge.most, gauge.value)));
    change -= value - gauge.value;
    gauge.value = value;
  }
  if (opener.dataset.keypad === "gear" && gauges[0].value < 0) return "less than none";
  return gauges.map(({ name, value }) => `${grouped(value)} ${name}`).join(", ");
}

function preview() {
  const typed = form.elements.amount.value.trim() || "1";
  const outcomes = [...choices.children].map(({ dataset }) => `${dataset.says} ${after(dataset.sign * typed)}`);
  form.querySelector("output").textContent = /^\d+$/.test(typed) ? outcomes.join("\n") : "";
}

function open(button) {
  opener = button;
  const names = gaugesOf(button).map(({ name }) => name);
  form.querySelector("h2").textContent = button.dataset.whose ?? new Intl.ListFormat("en").format(names);
  form.querySelector("a").href = `${sheetOf(button)}edit/#${button.dataset.set}`;
  form.reset();
  form.querySelector(".refusal")?.remove();
  choices.replaceChildren(document.getElementById(`keypad-${button.dataset.keypad}`).content.cloneNode(true));
  preview();
  keypad.showModal();
}

function press(digit) {
  const { amount } = form.elements;
  amount.value = digit ? (amount.value + digit).replace(/^0/, "").slice(0, 9) : amount.value.slice(0, -1);
  preview();
}

if (keypad) {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-keypad], [data-key]");
    if (button?.dataset.keypad) open(button);
    else if (button) press(button.dataset.key);
    else if (target === keypad || target.closest("#keypad :is(a, [data-close], [hx-get])")) keypad.close();
  });
  form.addEventListener("input", preview);
  form.addEventListener("htmx:configRequest", ({ target, detail }) => {
    detail.path = target === form ? opener.dataset.url : `${sheetOf(opener)}undo/`;
  });
  document.addEventListener("gesture", ({ detail }) => detail.source === form && keypad.close());
  // Someone else may change the number, or take the line away, while the amount is being typed.
  document.addEventListener("redrawn", () => keypad.open && (opener.isConnected ? preview() : keypad.close()));
}
