// Shows the controls of engine/shell/input/touch.py, and reports the fingers on them.
const [left, right, extras] = ["#left", "#right", "#extras"].map((selector) => document.querySelector(selector));
const shown = {}; // what each group of controls was last made from

function make(tag, className, data, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  Object.assign(element.dataset, data);
  element.append(...children);
  return element;
}

const button = ([label, key]) => Object.assign(make("button", "", { key }, label), { tabIndex: -1 });

// One player's controls for the left thumb, and those for the right.
function controlsOf({ player, cross, sticks, buttons }) {
  const ways = Object.keys(cross);
  const [first, second] = sticks.map((name, stick) => make("div", "stick", { player, stick }, make("i", "", {}, name)));
  const shape = !(cross.up || cross.down) ? "level" : !(cross.left || cross.right) ? "upright" : "";
  const arms = ways.map((way) => make("i", "", { way }));
  const steering = first ?? (ways.length && make("div", `cross ${shape}`, { player }, ...arms));
  const size = buttons.length > 4 ? "many" : second ? "small" : "";
  const pressing = buttons.length && make("div", `buttons ${size}`, {}, ...buttons.map(button));
  return [[steering].filter(Boolean), [pressing, second].filter(Boolean)];
}

// Someone alone has both sides of the screen. Several people have a side each, or half of one.
function showPlayers(players) {
  const gears = players.map((each) => make("div", "gear", {}, make("b", "", {}, `P${each.player}`), ...controlsOf(each).flat().reverse()));
  const half = Math.ceil(players.length / 2);
  const sides = players.length === 1 ? controlsOf(players[0]) : [gears.slice(0, half), gears.slice(half)];
  left.replaceChildren(...sides[0]);
  right.replaceChildren(...sides[1]);
  document.body.classList.toggle("shared", players.length > 1);
  document.body.classList.toggle("crowded", players.length > 2);
}

export function show_controls(asJson) {
  const controls = JSON.parse(asJson);
  const hasChanged = (group) => shown[group] !== (shown[group] = JSON.stringify(controls[group]));
  if (hasChanged("players")) showPlayers(controls.players);
  if (hasChanged("extras")) extras.replaceChildren(...controls.extras.map(button));
  document.body.classList.toggle("touched", controls.touch);
  document.body.classList.toggle("choosing", controls.is_choosing);
  document.body.classList.toggle("playing", controls.extras.length > 0);
  if (controls.extras.length) document.activeElement?.blur(); // the game gets its keys back from the footer
}

// The body holds each finger, since a control may be replaced while a finger is on it.
export function listenToTouch(send) {
  const fingers = new Map(); // by id: the control that it came down on, and the directions that it holds
  const light = (control) => {
    const held = [...fingers.values()].filter((each) => each.control === control);
    control.classList.toggle("down", held.length > 0);
    for (const arm of control.querySelectorAll("[data-way]")) {
      arm.classList.toggle("down", held.some((each) => each.ways?.includes(arm.dataset.way)));
    }
  };
  const move = (event) => {
    const finger = fingers.get(event.pointerId);
    if (!finger?.control.dataset.player || !finger.control.isConnected) return;
    const { control } = finger;
    const box = control.getBoundingClientRect();
    const [x, y] = [(2 * (event.clientX - box.left)) / box.width - 1, (2 * (event.clientY - box.top)) / box.height - 1];
    if (control.dataset.stick) {
      const reach = 60 / Math.max(Math.hypot(x, y), 1);
      control.firstChild.style.translate = `${x * reach}% ${y * reach}%`;
      send("thumb_stick", event.pointerId, +control.dataset.player, +control.dataset.stick, x, y);
    } else finger.ways = send("thumb_cross", event.pointerId, +control.dataset.player, x, y) || "";
    light(control);
  };
  const lift = (event) => {
    const { control } = fingers.get(event.pointerId) ?? {};
    if (!fingers.delete(event.pointerId)) return;
    if (control.dataset.stick) control.firstChild.style.translate = "";
    light(control);
    send("thumb_up", event.pointerId);
  };
  addEventListener("pointerdown", (event) => {
    const control = event.target.closest(".cross, .stick, .touch button");
    if (!control) return;
    document.body.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, { control });
    if (control.dataset.player) return move(event);
    light(control);
    send("thumb_button", event.pointerId, control.dataset.key);
  });
  addEventListener("pointermove", move);
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  addEventListener("contextmenu", (event) => fingers.size && event.preventDefault());
}

document.body.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
