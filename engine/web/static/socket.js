// A WebSocket that Python reads once a frame. browser.py describes it as `Socket`.
const MOST_WAITING = 50_000; // messages, as in a tab that has long been hidden. Then Python connects anew

export function open_socket(address) {
  let socket;
  const received = [];
  const wire = {
    state: "opening",
    send: (content) => socket.send(content.toJs()),
    receive: () => received.splice(0),
    close() {
      wire.state = "closed";
      socket?.close();
    },
  };
  function connect() {
    if (wire.state === "closed") return;
    // A hidden page runs no frames, so it would not greet the relay in time.
    if (document.hidden) return document.addEventListener("visibilitychange", connect, { once: true });
    try {
      socket = Object.assign(new WebSocket(address), { binaryType: "arraybuffer", onclose: wire.close });
    } catch {
      return wire.close(); // as for ws:// on a page that came by https://
    }
    socket.onopen = () => (wire.state = "open");
    socket.onmessage = ({ data }) => {
      if (received.push(new Uint8Array(typeof data === "string" ? 0 : data)) > MOST_WAITING) wire.close();
    };
  }
  connect();
  return wire;
}
