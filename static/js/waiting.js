// What waits on the reader gets a badge in the title, and a sound if they have asked for one.

const STILL_NEWS = 1_000;
const title = document.title;
const wantsSound = () => localStorage.sound === "true";
const WAITING = ".prompt, .asked, .your-turn, .queue li:not(.optional), .waiting[data-waits=amount]";
const countWaiting = () => document.querySelectorAll(WAITING).length;
let waiting = countWaiting();

// Safari plays only through a context that a tap has started, and stops it when the phone sleeps.
let audio;

function unlockSound() {
  if (!wantsSound()) return;
  audio ??= new AudioContext();
  return audio.resume();
}

async function chime() {
  const due = Date.now();
  await unlockSound();
  // A browser that wants a tap first holds this up until it gets one.
  if (Date.now() - due > STILL_NEWS) return;
  const tone = new OscillatorNode(audio, { frequency: 660 });
  tone.connect(new GainNode(audio, { gain: 0.15 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.25);
}

function showWaiting({ quietly } = {}) {
  const count = countWaiting();
  if (count > waiting && wantsSound() && !quietly) chime();
  waiting = count;
  document.title = count ? `(${count}) ${title}` : title;
  // Only a live page has the switch.
  const sound = document.getElementById("sound");
  if (sound) sound.checked = wantsSound();
}

document.addEventListener("click", unlockSound);
document.addEventListener("redrawn", () => showWaiting());
document.addEventListener("prompted", ({ detail }) => showWaiting(detail));
document.addEventListener("change", ({ target }) => {
  if (target.id !== "sound") return;
  localStorage.sound = target.checked;
  unlockSound();
});
showWaiting();
