// Makes the browser's Back button go up one page. The history has an entry for each page above the first.
// Entries are added as the player goes in, since browsers skip an entry that was added without a key or a tap.
let depth = 0; // of the page that the shell shows
let isTravelling = false; // through the history, at this script's own request

const here = () => history.state?.depth ?? 0;

function follow() {
  if (isTravelling) return;
  if (here() > depth) {
    isTravelling = true;
    history.go(depth - here());
  }
  try {
    for (let next = here() + 1; next <= depth; next++) history.pushState({ depth: next }, "");
  } catch {} // Safari limits how often a page may add entries
}

export function show_depth(now) {
  depth = now;
  follow();
}

export function listenToHistory(send) {
  addEventListener("popstate", () => {
    const steps = isTravelling ? 0 : depth - here();
    isTravelling = false;
    for (let step = 0; step < steps; step++) depth = send("back") || 0;
    follow();
  });
}
