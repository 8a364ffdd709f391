// Tic-tac-toe, Tapatan and the blocking games, on any figure.
import { fill, svg } from "../dom.js";
import { among } from "../picker.js";
import { at, box, cube, frames, spot, threatsAt, warnings, words } from "./pieces.js";

const STEP = 200;

const placeOf = (name) => [name.charCodeAt(0) - "a".charCodeAt(0), Number(name[1]) - 1];

export function drawPoints(context) {
  const { game, picker } = context;
  const { points, edges, cubes, winning_row: row } = game.view;
  const places = points.map(placeOf);
  const [files, ranks] = [0, 1].map((axis) => places.map((place) => place[axis]));
  const [left, top] = [Math.min(...files), Math.max(...ranks)];
  const [width, height] = [Math.max(...files) - left + 1, top - Math.min(...ranks) + 1].map((count) => count * STEP);
  const centre = ([file, rank]) => [(file - left + 0.5) * STEP, (top - rank + 0.5) * STEP];
  const side = edges.length ? 90 : 130;

  // A line bends round the points that it passes without joining.
  function line(edge) {
    const [[x, y], [toX, toY]] = edge.split("-").map((name) => centre(placeOf(name)));
    const passes = places.map(centre).some(([a, b]) => (a - x) * (toY - y) === (b - y) * (toX - x) && (a - x) * (a - toX) + (b - y) * (b - toY) < 0);
    const bulge = passes ? (0.9 * STEP) / Math.hypot(toX - x, toY - y) : 0;
    return svg("path", { d: `M${x} ${y}Q${(x + toX) / 2 + (toY - y) * bulge} ${(y + toY) / 2 - (toX - x) * bulge} ${toX} ${toY}`, class: "edge" });
  }

  const ghost = svg("g", { class: "overlay" });
  const preview = (place) => fill(ghost, place && picker.moveAt(place) && at(centre(place), {}, cube(game.mover, side, "ghost")));
  const steps = picker.steps;
  const spots = points.map((name, index) => {
    const [place, owner] = [places[index], cubes.findIndex((held) => held.includes(name))];
    return spot(context, place, centre(place), { name, holds: game.seats[owner]?.title, preview },
      box(STEP - (edges.length ? 40 : 10), edges.length ? "ground clear" : "ground"),
      edges.length > 0 && svg("circle", { r: 13, class: "point" }),
      owner >= 0 && among(steps, place) && box(side + 18, "movable"),
      owner >= 0 ? cube(owner, side) : picker.picked.length > 0 && among(steps, place) && svg("circle", { r: 26, class: "target" }),
      warnings(threatsAt(game, place), side),
      frames(context, place, side + 26, { isWinning: row.includes(name) }));
  });
  return svg("svg", { viewBox: `-36 0 ${width + 36} ${height + 38}`, class: "board points", role: "group", "aria-label": "The board" },
    edges.length > 0 && svg("rect", { width, height, rx: 12, class: "light" }),
    edges.map(line),
    [...new Set(files)].map((file) => words([centre([file, 0])[0], height + 20], "abcdefgh"[file])),
    [...new Set(ranks)].map((rank) => words([-18, centre([0, rank])[1]], rank + 1)),
    spots, ghost);
}
