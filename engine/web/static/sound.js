// Plays the sounds that engine/web/audio.py names. A browser stays silent until the player has pressed something.
import { decode } from "./cue.js";
import { site } from "./loading.js";

const MOST_VOICES = 8;
const LATEST = 250; // milliseconds. An effect that takes longer to load is left out
const MOST_TUNES = 2; // kept decoded, since one tune can take 60 MB. Two are enough for a menu and a game
const buffers = new Map(); // by path: a promise of the decoded sound, or of null if the sound cannot be had
const tunes = new Set(); // the paths of the tunes in `buffers`, with the latest to be played last
const voices = new Set();
const audio = new AudioContext();
if (navigator.audioSession) navigator.audioSession.type = "playback"; // or an iPhone's silent switch mutes the page
let music = { path: "" };

const isTune = (path) => path.startsWith("tunes/");

// Effects are fetched now, after the first picture. A tune is fetched when a game first plays that tune.
export function listen() {
  const wake = () => (document.hidden ? audio.suspend() : audio.resume());
  for (const event of ["keydown", "pointerup", "gamepadconnected", "visibilitychange"]) addEventListener(event, wake, true);
  for (const path in site.files) if (path.startsWith("sounds/")) load(path);
}

async function download(path) {
  try {
    const response = await fetch(site.files[path].url);
    if (response.ok) return await response.arrayBuffer();
  } catch {}
  buffers.delete(path); // so that the next play tries again
  return null;
}

function load(path, bytes) {
  if (!buffers.has(path)) {
    const file = bytes ? Promise.resolve(bytes.buffer) : download(path);
    buffers.set(path, file.then((content) => content && decode(content, audio, isTune(path))).catch(() => null));
  }
  return buffers.get(path);
}

function forgetOldTunes(latest) {
  tunes.delete(latest);
  tunes.add(latest);
  for (const path of [...tunes].slice(0, -MOST_TUNES)) {
    tunes.delete(path);
    buffers.delete(path);
  }
}

function start(buffer, volume, loop) {
  const source = new AudioBufferSourceNode(audio, { buffer, loop });
  source.connect(volume).connect(audio.destination);
  source.start();
  return source;
}

export const has_sound = (path) => path in site.files || buffers.has(path);

export const add_sound = (path, file) => void load(path, file.toJs());

export function play_sound(path, gain) {
  const asked = performance.now();
  load(path).then((buffer) => {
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

export function play_music(path, gain) {
  if (path !== music.path) {
    music.source?.stop();
    music = { path, volume: new GainNode(audio) };
    if (path) forgetOldTunes(path);
  }
  const mine = music;
  mine.volume.gain.value = gain;
  if (!path || !(gain || mine.source)) return;
  load(path).then((buffer) => {
    if (!buffer || music !== mine) return;
    mine.source ??= start(buffer, mine.volume, true);
    mine.source.playbackRate.value = mine.volume.gain.value ? 1 : 0;
  });
}
