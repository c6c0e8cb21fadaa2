// Shows the controls of engine/web/touch.py, and reports the fingers on them.
const cross = document.querySelector("#cross");

export function show_controls(asJson) {
  const controls = JSON.parse(asJson);
  for (const arm of cross.children) arm.hidden = !(arm.dataset.way in controls.cross);
  cross.classList.toggle("level", !("up" in controls.cross || "down" in controls.cross));
  for (const group of ["buttons", "extras"]) {
    const buttons = controls[group].map(([label, key]) => {
      return Object.assign(document.createElement("button"), { textContent: label, value: key, tabIndex: -1 });
    });
    document.getElementById(group).replaceChildren(...buttons);
  }
  document.querySelector("#buttons").classList.toggle("many", controls.buttons.length > 4);
}

// The body holds each finger, since a button may be replaced while it is down.
export function listenToTouch(send) {
  const fingers = new Map(); // by id: the cross or the button that it came down on
  const push = (x, y) => {
    const held = send("cross", x, y) || "";
    for (const arm of cross.children) arm.classList.toggle("down", held.includes(arm.dataset.way));
  };
  const move = (event) => {
    if (fingers.get(event.pointerId) !== cross) return;
    const { left, top, width, height } = cross.getBoundingClientRect();
    push((2 * (event.clientX - left)) / width - 1, (2 * (event.clientY - top)) / height - 1);
  };
  const lift = (event) => {
    const control = fingers.get(event.pointerId);
    fingers.delete(event.pointerId);
    control?.classList.remove("down");
    if (control === cross) push(0, 0);
    else if (control) send("release", control.value);
  };
  addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch") document.body.classList.add("touched");
    const control = event.target.closest("#cross, .touch button");
    if (!control) return;
    document.body.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, control);
    if (control === cross) return move(event);
    control.classList.add("down");
    send("press", control.value);
  });
  addEventListener("pointermove", move);
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  addEventListener("contextmenu", (event) => fingers.size && event.preventDefault());
}

document.body.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
