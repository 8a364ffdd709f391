// The cube games: flat grids, which the keyboard can use too, beside a board that turns.
import { fill, html, range, svg } from "../dom.js";
import { among, same } from "../picker.js";
import { at, box, cube, frames, nameOfPlace, spot, threatsAt, warnings, words } from "./pieces.js";
import { Solid } from "./solid.js";

const SIDE = 100;

const sameColumn = (one, other) => one[0] === other[0] && one[1] === other[1];

// With gravity a click means a column, at whatever level.
export const fitsOf = ({ kind, options }) => (kind === "CubesView" && options.gravity ? sameColumn : same);

export function drawCubes(context) {
  const { game, picker, look, redraw } = context;
  const { width, depth, height, board } = game.view;
  const ownerAt = ([x, y, z]) => board[z][y][x];
  const stackAt = (x, y) => board.map((level) => level[y][x]).filter((owner) => owner !== null);
  const level = look.level ?? null;

  // Each is told where the next cube would land.
  const ghosts = [];
  const preview = (place) => {
    const landing = place && picker.moveAt(place)?.places.at(-1);
    for (const show of ghosts) show(landing);
  };

  // `cellAt` takes a column and a row from the bottom left. From above, a square stands for its whole column.
  function grid(rows, cellAt, title, fromAbove = false) {
    const fits = fromAbove ? sameColumn : same;
    const centre = (x, row) => [(x + 0.5) * SIDE, (rows - row - 0.5) * SIDE];
    const squares = range(rows).flatMap((row) => range(width).map((x) => ({ cell: cellAt(x, row), middle: centre(x, row) })));
    const ghost = svg("g", { class: "overlay" });
    ghosts.push((landing) => {
      const square = landing && squares.find(({ cell }) => fits(cell, landing));
      fill(ghost, square && at(square.middle, {}, cube(game.mover, 72, "ghost"), fromAbove && storeys(landing[2] + 1)));
    });
    const sources = picker.picked.length ? [] : picker.steps.filter((place) => ownerAt(place) !== null);
    const spots = squares.map(({ cell, middle }) => {
      const stack = fromAbove ? stackAt(cell[0], cell[1]) : [ownerAt(cell)].filter((owner) => owner !== null);
      const shown = fromAbove ? range(height).map((z) => [cell[0], cell[1], z]) : [cell];
      const name = nameOfPlace(fromAbove ? cell.slice(0, 2) : cell);
      return spot(context, cell, middle, { name, holds: stack.map((owner) => game.seats[owner].title).join(" under "), preview },
        box(SIDE - 4, "ground"),
        shown.some((one) => among(sources, one)) && box(88, "movable"),
        stack.length > 0 && cube(stack.at(-1), 72),
        stack.length > 1 && storeys(stack.length),
        warnings([...new Set(shown.flatMap((one) => threatsAt(game, one)))], 90),
        frames(context, cell, 90, { isWinning: shown.some((one) => among(game.view.winning_row, one)), fits }));
    });
    return html("figure", {},
      svg("svg", { viewBox: `-44 0 ${width * SIDE + 46} ${rows * SIDE + 44}`, class: "board", role: "group", "aria-label": title ?? "The board" },
        range(width).map((x) => words([centre(x, 0)[0], rows * SIDE + 22], "abcdefgh"[x])),
        range(rows).map((row) => words([-22, centre(0, row)[1]], row + 1)),
        spots, ghost),
      title && html("figcaption", {}, title));
  }

  if (depth === 1) return grid(height, (x, z) => [x, 0, z]);

  const plan = (z) => grid(depth, (x, y) => [x, y, z], `Level ${z + 1}`);
  const plans = level !== null ? [plan(level)]
    : game.options.gravity ? [grid(depth, (x, y) => [x, y, 0], "From above. A number is the height of a stack.", true)]
    : range(height).map(plan);
  const solid = (look.solid ??= new Solid(game.options.gravity));
  solid.show({ ...context, level, preview });
  ghosts.push((landing) => solid.showGhost(landing));
  const levelButton = (z) => html("button", { id: `level-${z ?? "all"}`, "aria-pressed": String(z === level), onclick: () => redraw((look.level = z)) }, z === null ? "All" : String(z + 1));
  const turnButton = (id, label, arrow, ...by) => html("button", { id, "aria-label": label, title: label, onclick: () => solid.turn(...by) }, arrow);
  return [
    html("div", { class: "views" }, solid.node, html("div", { class: plans.length > 1 ? "plans several" : "plans" }, plans)),
    html("div", { class: "row tools" },
      html("span", { class: "row" }, "Level", [null, ...range(height)].map(levelButton)),
      html("span", { class: "row" }, "Drag, or",
        turnButton("turn-left", "Turn left", "↶", -0.26, 0), turnButton("turn-right", "Turn right", "↷", 0.26, 0),
        turnButton("tilt-up", "Look from higher up", "↑", 0, 0.17), turnButton("tilt-down", "Look from lower down", "↓", 0, -0.17))),
  ];
}

const storeys = (count) => at([30, -30], { class: "storeys" }, svg("circle", { r: 19 }), words([0, 0], count, "number"));
