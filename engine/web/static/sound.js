// Plays what engine/web/audio.py names. A browser stays silent until the player has pressed something.
import { site } from "./loading.js";

const MOST_VOICES = 8;
const LATEST = 250; // milliseconds. An effect that takes longer to load is left out
const SMALL = 300_000; // bytes. Such files are fetched at once, and music when it is wanted
const buffers = new Map(); // by name: a promise of the decoded sound, or of nothing if it cannot be had
const voices = new Set();
const audio = new AudioContext();
const files = site.sounds; // the size of each, by name
let music = { name: "" };

export function listen() {
  const wake = () => (document.hidden ? audio.suspend() : audio.resume());
  for (const event of ["keydown", "pointerup", "gamepadconnected", "visibilitychange"]) addEventListener(event, wake, true);
  for (const name in files) if (files[name] < SMALL) load(name);
}

function load(name, bytes) {
  if (!buffers.has(name)) {
    const file = bytes ? Promise.resolve(bytes.buffer) : fetch(`sounds/${name}.wav`).then((answer) => answer.arrayBuffer());
    buffers.set(name, file.then((content) => audio.decodeAudioData(content)).catch(() => null));
  }
  return buffers.get(name);
}

function start(buffer, volume, loop) {
  const source = new AudioBufferSourceNode(audio, { buffer, loop });
  source.connect(volume).connect(audio.destination);
  source.start();
  return source;
}

export const has_sound = (name) => name in files || buffers.has(name);

export const add_sound = (name, file) => void load(name, file.toJs());

export function play_sound(name, gain) {
  const asked = performance.now();
  load(name).then((buffer) => {
    if (!buffer || performance.now() > asked + LATEST || (audio.state !== "running" && voices.size)) return;
    if (voices.size >= MOST_VOICES) {
      const soonest = [...voices].reduce((one, other) => (one.ends < other.ends ? one : other));
      voices.delete(soonest);
      soonest.source.stop();
    }
    const voice = { source: start(buffer, new GainNode(audio, { gain })), ends: audio.currentTime + buffer.duration };
    voices.add(voice);
    voice.source.onended = () => voices.delete(voice);
  });
}

export function play_music(name, gain) {
  if (name !== music.name) {
    music.source?.stop();
    music = { name, volume: new GainNode(audio) };
  }
  const mine = music;
  mine.volume.gain.value = gain;
  if (!name || !(gain || mine.source)) return;
  load(name).then((buffer) => {
    if (!buffer || music !== mine) return;
    mine.source ??= start(buffer, mine.volume, true);
    mine.source.playbackRate.value = mine.volume.gain.value ? 1 : 0;
  });
}
