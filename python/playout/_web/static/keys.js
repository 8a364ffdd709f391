// The board is one stop for Tab, and the arrow keys go to the nearest place that way.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const spotsOf = (board) => [...board.querySelectorAll("[data-spot]")];

function centre(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

function nearest(board, from, [across, down]) {
  const [x, y] = centre(from);
  const distances = spotsOf(board).map((spot) => {
    const [dx, dy] = centre(spot).map((value, axis) => value - [x, y][axis]);
    const [along, aside] = [dx * across + dy * down, Math.abs(dx * down + dy * across)];
    return { spot, distance: along > 1 ? along + 2 * aside : Infinity };
  });
  return distances.reduce((best, one) => (one.distance < best.distance ? one : best), { spot: from, distance: Infinity }).spot;
}

export function listenForKeys(board) {
  board.addEventListener("keydown", (event) => {
    const spot = event.target.closest("[data-spot]");
    if (!spot || !(event.key in DIRECTIONS || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (!(event.key in DIRECTIONS)) return spot.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    const next = nearest(board, spot, DIRECTIONS[event.key]);
    spot.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
    spot.onpointerleave?.();
    next.onpointerenter?.(); // the same preview as under the mouse
  });
}

// Draws the board anew, and leaves the focus where it was.
export function keepingFocus(board, draw) {
  const focused = board.contains(document.activeElement) ? document.activeElement : null;
  const [key, id] = [focused?.dataset.spot ?? board.dataset.lastSpot, focused?.id];
  const hadSpot = Boolean(focused?.dataset.spot) || (board.dataset.lostFocus === "true" && document.activeElement === document.body);
  draw();
  const spots = spotsOf(board);
  const stop = spots.find((spot) => spot.dataset.spot === key) ?? spots.find((spot) => spot.classList.contains("open")) ?? spots[0];
  for (const spot of spots) spot.tabIndex = spot === stop ? 0 : -1;
  Object.assign(board.dataset, { lastSpot: key ?? "", lostFocus: hadSpot && !stop });
  (hadSpot ? stop : id && document.getElementById(id))?.focus?.({ preventScroll: true });
}
