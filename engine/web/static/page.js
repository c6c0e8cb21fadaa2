// Starts Python, and passes the browser's events on to engine/web/tab.py. browser.py lists what Python can call.
import * as canvas from "./canvas.js";
import { readDropped } from "./drops.js";
import { listenToHistory, show_depth, show_match } from "./history.js";
import { fetch_now, startPython } from "./loading.js";
import { open_socket } from "./socket.js";
import * as sound from "./sound.js";
import { attempt, fetchLargeItems, get_items, openStorage, set_item, storage_size } from "./storage.js";
import { listenToTouch, show_controls } from "./touch.js";

const $ = (selector) => document.querySelector(selector);
const screen = $("#canvas");
let tab;

const browser = {
  ...canvas,
  ...sound,
  address: location.href,
  fetch_now,
  has_full_screen: Boolean(document.fullscreenEnabled),
  show_controls,
  show_depth,
  show_match,
  open_socket,
  show_muted: (isMuted) => ($("#mute").textContent = isMuted ? "Sound: off" : "Sound: on"),
  switch_full_screen: switchFullScreen,
  pick_replay: () => $("#file").click(),
  open_licences: () => void open("licences.txt"),
  get_items,
  set_item,
  storage_size,
  download(name, content) {
    const href = URL.createObjectURL(new Blob([content.toJs()]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
  share(link) {
    const copying = navigator.clipboard?.writeText(link) ?? copyBySelection(link);
    copying.then(
      () => {
        const text = `Copied: ${link}`;
        browser.show_message(text);
        setTimeout(() => ($("#message").hidden ||= $("#message span").textContent === text), 4000); // play may start
      },
      () => prompt("Copy this link:", link),
    );
  },
  show_link: (link) => Object.assign($("#challenge"), { href: link, hidden: !link }),
  show_message(text) {
    const unread = $("#message").hidden ? [] : $("#message span").textContent.split("\n");
    $("#message span").textContent = [...new Set([...unread, text])].slice(-3).join("\n");
    $("#message").hidden = false;
  },
  show_fault(traceback, hasReplay) {
    $("#save").hidden = !hasReplay;
    showFault(traceback);
  },
};

// A page that came by plain http://, as on a home network, has no navigator.clipboard.
function copyBySelection(text) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.style = "position: fixed; opacity: 0";
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  return isCopied ? Promise.resolve() : Promise.reject();
}

function send(...event) {
  return $("#fault").hidden && tab.handle(...event);
}

function frame(seconds) {
  const pads = [...(attempt(() => navigator.getGamepads()) || [])].filter(Boolean);
  const states = pads.map((pad) => [pad.index, pad.buttons.map((button) => button.pressed), pad.axes, pad.mapping === "standard"]);
  send("frame", seconds, ...canvas.fit($("#stage")), JSON.stringify(states), devicePixelRatio);
}

function runFrames(before) {
  requestAnimationFrame((now) => {
    frame((now - (before ?? now)) / 1000);
    runFrames(now);
  });
}

function switchFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(() => browser.show_message("Full screen is not allowed here."));
}

function listenToKeys() {
  const read = (event) => {
    const held = { shift: event.shiftKey, ctrl: event.ctrlKey, alt: event.altKey, super: event.metaKey };
    return [event.code ?? "", event.key ?? "", Object.keys(held).filter((name) => held[name]).join(" ")];
  };
  addEventListener("keydown", (event) => {
    if (event.target.matches?.("button, a")) {
      if ([" ", "Enter", "Tab", "Shift"].includes(event.key) && !event.altKey) return;
      event.target.blur(); // any other key goes back to the game
    }
    if (event.key === "Enter" && event.altKey) event.repeat || switchFullScreen();
    else if (send("key_down", ...read(event), event.repeat)) event.preventDefault();
  });
  addEventListener("keyup", (event) => send("key_up", ...read(event)));
}

function listenToPointer() {
  const place = (event) => {
    const { left, top } = screen.getBoundingClientRect();
    return [(event.clientX - left) * devicePixelRatio, (event.clientY - top) * devicePixelRatio];
  };
  let finger = null; // the id of the one finger that is the pointer
  screen.onpointermove = (event) => {
    if (event.pointerType === "touch") return void (event.pointerId === finger && send("finger_move", ...place(event)));
    send("point", ...place(event));
    // While one button is down, the browser reports another button's press or release as a move.
    if (event.button >= 0) (event.buttons & [1, 4, 2, 8, 16][event.button] ? down : up)(event);
  };
  const down = (screen.onpointerdown = (event) => {
    screen.setPointerCapture(event.pointerId);
    if (event.pointerType !== "touch") return void send("click_down", event.button, ...place(event));
    if (finger !== null) return;
    finger = event.pointerId;
    send("finger_down", ...place(event));
  });
  const up = (screen.onpointerup = screen.onpointercancel = (event) => {
    if (event.pointerType !== "touch") return void send("click_up", Math.max(event.button, 0));
    if (event.pointerId !== finger) return;
    finger = null;
    send("finger_up", event.type === "pointercancel");
  });
  addEventListener("pointermove", (event) => {
    // A mouse that is swept off the board still steers.
    if (event.target !== screen && event.pointerType === "mouse") send("point", ...place(event));
  });
  let turned = 0; // the part of a notch that a trackpad has scrolled so far
  screen.onwheel = (event) => {
    if (event.ctrlKey) return; // the browser's zoom
    event.preventDefault();
    turned += Math.max(-1, Math.min(1, event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY / 50 : event.deltaY));
    const notches = Math.trunc(turned);
    turned -= notches;
    if (notches) send("scroll", notches);
  };
  screen.oncontextmenu = screen.onmouseup = (event) => event.preventDefault(); // or "back" would leave the page
}

function listenToPage() {
  const take = async (files) => {
    const read = await readDropped([...files]);
    if (typeof read === "string") browser.show_message(read);
    else read.forEach((file, number) => send(number < read.length - 1 ? "drop_beside" : "drop", ...file));
  };
  const follow = (key) => fetchLargeItems(key).then(() => send("stored_elsewhere", key));
  ondragover = (event) => event.preventDefault();
  ondrop = (event) => (event.preventDefault(), take(event.dataTransfer.files));
  onblur = onpagehide = () => send("leave");
  // A page gets no storage events while it is frozen, as in the back-forward cache.
  document.addEventListener("visibilitychange", () => (document.hidden ? send("leave") : follow("")));
  document.onfullscreenchange = () => document.fullscreenElement || send("leave"); // the game never gets that Esc
  onstorage = (event) => follow(event.key ?? "");
  onclick = (event) => event.detail && document.activeElement.blur(); // Space must not press a clicked button again
  $("#file").onchange = (event) => take(event.target.files).then(() => (event.target.value = ""));
  $("#open").onclick = browser.pick_replay;
  $("#mute").onclick = () => send("mute");
  $("#tilt").onclick = () => send("tilt");
  $("#fill").onclick = switchFullScreen;
  $("#fill").hidden = !document.fullscreenEnabled;
  $("#save").onclick = () => tab.handle("save_fault");
  $("#challenge").onclick = (event) => (event.preventDefault(), browser.share(event.target.href));
  $("#message button").onclick = () => ($("#message").hidden = true);
}

// A page in a frame gets no keys until it has the focus, which the browser may refuse to give without a click.
function takeFocus() {
  if (top === self) return;
  const invite = () => ($("#focus").hidden = document.hasFocus());
  for (const event of ["focus", "blur"]) addEventListener(event, invite);
  addEventListener("pointerdown", () => focus(), true);
  focus();
  invite();
}

// Only Chromium puts an error's message into its stack.
const describe = (error) => (error.stack?.includes(error.message) ? error.stack : `${error}\n${error.stack ?? ""}`);

addEventListener("error", (event) => event.error && showFault(describe(event.error)));
try {
  const python = await startPython((part) => ($("#progress").value = part));
  await openStorage(() => send("storage_refused"));
  await fetchLargeItems("");
  tab = python.pyimport("engine.web.tab").open_tab(browser);
  send("open", document.body.classList.contains("touched"));
  frame(0);
  $("#loading").hidden = true;
  performance.mark("first picture");
  listenToKeys();
  listenToPointer();
  listenToTouch(send);
  listenToPage();
  listenToHistory(send);
  takeFocus();
  sound.listen();
  runFrames();
  window.playfield = { state: () => JSON.parse(tab.state()), python, tab, frame };
  attempt(() => navigator.serviceWorker.register("offline.js").catch(() => {})); // the site also plays without it
} catch (error) {
  showFault(error.message);
}
