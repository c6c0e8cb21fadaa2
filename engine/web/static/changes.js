// Where two pictures differ, from their rows. A rectangle is an x, a y, a width and a height.
export const ROW = 10; // numbers
const MOST_AREAS = 120; // with more, it is quicker to paint everything

// The rectangles of the stamps that differ, or null if everything must be painted.
export function changes(before, now) {
  const same = (one, other) => {
    for (let place = 0; place < ROW; place++) if (before[one + place] !== now[other + place]) return false;
    return true;
  };
  let [beforeEnd, nowEnd] = [before.length, now.length];
  while (beforeEnd && nowEnd && same(beforeEnd - ROW, nowEnd - ROW)) [beforeEnd, nowEnd] = [beforeEnd - ROW, nowEnd - ROW];
  const areas = [];
  for (let at = 0; at < Math.max(beforeEnd, nowEnd); at += ROW) {
    if (at < Math.min(beforeEnd, nowEnd) && same(at, at)) continue;
    for (const [rows, end] of [[before, beforeEnd], [now, nowEnd]]) {
      if (at >= end) continue;
      if (rows[at] < 0 || areas.length >= MOST_AREAS) return null; // a batch has moved, or much has
      areas.push(reach(rows, at));
    }
  }
  return areas;
}

export function touches(rows, at, areas) {
  const [x, y, width, height] = reach(rows, at);
  return areas.some((it) => x < it[0] + it[2] && it[0] < x + width && y < it[1] + it[3] && it[1] < y + height);
}

// A rectangle of whole pixels that holds the stamp at any angle.
function reach(rows, at) {
  const [width, height] = [rows[at + 3], rows[at + 4]];
  const margin = rows[at + 9] ? Math.ceil(Math.max(width, height) / 2) + 1 : 0;
  return [rows[at + 1] - margin, rows[at + 2] - margin, width + 2 * margin, height + 2 * margin];
}
