// Decodes a sound file. An MP3 from an export is cut to its cue, which engine/media/cue.py describes.
const RATE = 44_100; // of the frames that a cue counts
const CLICK_LEVEL = 0.4;
const BLEND = 441;
const TAG = /^ID3.{18}Playfield cue\0(\d{1,6}) (\d{1,6}) (\d{1,9})\0/s;

export async function decode(file, audio, loops) {
  const cue = TAG.exec(String.fromCharCode(...new Uint8Array(file.slice(0, 128))));
  if (!cue) return audio.decodeAudioData(file);
  const [fileRate, lead, frames] = cue.slice(1).map(Number);
  // A long tune has a low sample rate. At the device's rate, such a tune would fill a phone's memory.
  const rate = Math.min(audio.sampleRate, 2 * fileRate);
  const padded = await new OfflineAudioContext(1, 1, rate).decodeAudioData(file);
  const scaled = (count) => Math.max(Math.round((count * rate) / RATE), 1);
  const click = padded.getChannelData(0).findIndex((level) => level > CLICK_LEVEL);
  return cut(padded, click + scaled(lead), scaled(frames), loops ? scaled(Math.min(BLEND, frames)) : 0);
}

// The first `blend` frames are crossfaded with the frames that follow the end.
function cut(padded, start, length, blend) {
  const { numberOfChannels, sampleRate } = padded;
  if (start + length + blend > padded.length) throw new RangeError("The sound is shorter than its cue says.");
  const buffer = new AudioBuffer({ length, numberOfChannels, sampleRate });
  for (let channel = 0; channel < numberOfChannels; channel++) {
    const from = padded.getChannelData(channel).subarray(start);
    const to = buffer.getChannelData(channel);
    to.set(from.subarray(0, length));
    for (let at = 0; at < blend; at++) to[at] += (1 - at / blend) * (from[length + at] - from[at]);
  }
  return buffer;
}
