// What waits on the reader gets a badge in the title, and a sound if they have asked for one.

const sound = document.getElementById("sound");
const title = document.title;
const countWaiting = () => document.querySelectorAll(".prompt, .queue li:not(.optional)").length;
let waiting = countWaiting();

// Safari plays only through a context that a tap has started, and stops it when the phone sleeps.
let audio;

function unlockSound() {
  if (!sound.checked) return;
  audio ??= new AudioContext();
  audio.resume();
}

function chime() {
  const tone = new OscillatorNode(audio, { frequency: 660 });
  tone.connect(new GainNode(audio, { gain: 0.15 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.25);
}

function showWaiting() {
  const count = countWaiting();
  if (count > waiting && sound.checked && audio?.state === "running") chime();
  waiting = count;
  document.title = count ? `(${count}) ${title}` : title;
}

document.addEventListener("click", unlockSound);
document.addEventListener("redrawn", showWaiting);
sound.addEventListener("change", () => (localStorage.sound = sound.checked));
sound.checked = localStorage.sound === "true";
showWaiting();
