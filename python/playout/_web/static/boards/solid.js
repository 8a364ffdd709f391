// The cube board in three dimensions, drawn from back to front. It lasts from move to move, so a drag does too.
import { fill, range, svg } from "../dom.js";
import { among, same } from "../picker.js";
import { at, sign, threatsAt, trail, warnings, words } from "./pieces.js";

const UNIT = 60;
const EDGE = 0.6; // of a cube, in squares
const RADIANS_A_PIXEL = 0.008;
const SLIP = 6; // the pixels that a click may move before it is a drag

// Each face has its outward direction, and the two that run rightwards and downwards on it.
const FACES = [
  { kind: "roof", out: [0, 0, 1], right: [1, 0, 0], down: [0, -1, 0] },
  { kind: "face", out: [0, -1, 0], right: [1, 0, 0], down: [0, 0, -1] },
  { kind: "face", out: [0, 1, 0], right: [-1, 0, 0], down: [0, 0, -1] },
  { kind: "side", out: [1, 0, 0], right: [0, 1, 0], down: [0, 0, -1] },
  { kind: "side", out: [-1, 0, 0], right: [0, -1, 0], down: [0, 0, -1] },
];

export class Solid {
  node = svg("svg", { class: "solid", role: "img", "aria-label": "The board in three dimensions. Drag to turn it." });

  constructor(gravity) {
    // From here no row lines up with a stack, and no level that floats covers another.
    Object.assign(this, { yaw: -0.32, pitch: gravity ? 0.8 : 0.45 });
    const placeUnder = ({ target }) => target.closest("[data-cell]")?.dataset.cell.split(",").map(Number) ?? null;
    let press = null;
    this.node.onpointerdown = (event) => {
      if (event.button !== 0) return;
      press = { x: event.clientX, y: event.clientY, place: placeUnder(event), isDrag: false };
      this.node.setPointerCapture(event.pointerId);
    };
    this.node.onpointermove = (event) => {
      if (!event.buttons) press = null; // a redraw can lose the capture, and with it the release
      if (!press) return this.context.preview(placeUnder(event));
      const [across, down] = [event.clientX - press.x, event.clientY - press.y];
      if (!(press.isDrag ||= Math.hypot(across, down) > SLIP)) return;
      Object.assign(press, { x: event.clientX, y: event.clientY });
      this.turn(across * RADIANS_A_PIXEL, down * RADIANS_A_PIXEL);
    };
    this.node.onpointerup = (event) => {
      const { picker, preview, click } = this.context;
      const place = press && !press.isDrag && press.place;
      press = null;
      if (!place) return;
      // A finger can't hover, so its first tap is the preview.
      const landing = picker.moveAt(place)?.places.at(-1);
      if (event.pointerType === "touch" && landing && !same(landing, this.ghost)) preview(place);
      else click(place);
    };
    this.node.onpointercancel = () => (press = null);
    this.node.onpointerleave = (event) => event.pointerType !== "touch" && this.context.preview(null);
  }

  show(context) {
    Object.assign(this, { context, ghost: null });
    this.draw();
  }

  showGhost(landing) {
    if (landing?.join() === this.ghost?.join()) return;
    this.ghost = landing;
    this.draw();
  }

  turn(yaw, pitch) {
    this.yaw += yaw;
    this.pitch = Math.min(Math.max(this.pitch + pitch, 0.12), Math.PI / 2);
    this.draw();
  }

  // Across the screen, down it, and towards the viewer.
  project([x, y, z]) {
    const away = x * Math.sin(this.yaw) + y * Math.cos(this.yaw);
    const [sin, cos] = [Math.sin(this.pitch), Math.cos(this.pitch)];
    return [x * Math.cos(this.yaw) - y * Math.sin(this.yaw), -away * sin - z * cos, z * sin - away * cos].map((length) => length * UNIT);
  }

  draw() {
    const { game, picker, advice, level } = this.context;
    const { width, depth, height, board, winning_row: row } = game.view;
    const { gravity } = game.options;
    const rise = gravity ? EDGE : 0.55 * Math.max(width, depth) + 0.4;
    const point = (x, y, z, up = 0) => this.project([x - (width - 1) / 2, y - (depth - 1) / 2, z * rise + up]);
    const flat = (...place) => point(...place).slice(0, 2);
    const middle = (cell) => point(...cell, EDGE / 2);
    const isShown = (z) => level === null || z === level;
    const cells = range(height).flatMap((z) => range(depth).flatMap((y) => range(width).map((x) => [x, y, z])));

    const tile = ([x, y, z]) => svg("polygon", {
      points: [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([i, j]) => flat(x + i / 2, y + j / 2, z)).join(" "),
      class: gravity && z === 0 ? "tile" : "tile glass", "data-cell": isShown(z) && [x, y, z].join(),
    });
    const solids = (cell) => {
      const owner = board[cell[2]][cell[1]][cell[0]];
      const kinds = [
        !isShown(cell[2]) && "faded", among(row, cell) && "winning", among(picker.picked, cell) && "picked",
        same(game.last?.places.at(-1), cell) && "arrived", advice && among(advice.places, cell) && "advised",
      ].filter(Boolean).join(" ");
      if (owner !== null) return this.cube(middle(cell), owner, kinds, isShown(cell[2]) && cell);
      if (same(this.ghost, cell) || kinds.includes("advised")) return this.cube(middle(cell), game.mover, `ghost ${kinds}`);
      return isShown(cell[2]) && at(middle(cell), { class: "overlay" }, warnings(threatsAt(game, cell), UNIT * 0.9));
    };
    const isMarked = (cell) => board[cell[2]][cell[1]][cell[0]] !== null || same(this.ghost, cell) || (advice && among(advice.places, cell)) || threatsAt(game, cell).length;
    const marked = cells.filter(isMarked).sort((one, other) => middle(one)[2] - middle(other)[2]);
    const hasFloor = (z) => z === 0 || z === level || (!gravity && level === null);
    const layers = range(height).map((z) => [hasFloor(z) && cells.filter((cell) => cell[2] === z).map(tile), marked.filter((cell) => cell[2] === z).map(solids)]);

    const [nearRank, nearFile] = [Math.cos(this.yaw) > 0 ? -0.85 : depth - 0.15, Math.sin(this.yaw) > 0 ? -0.85 : width - 0.15];
    const levels = gravity ? Math.min(height, Math.max(3, level + 1, ...marked.map((cell) => cell[2] + 2))) : height;
    const reach = (Math.hypot(width, depth) / 2) * UNIT + 14;
    const top = reach * Math.sin(this.pitch) + ((levels - 1) * rise + EDGE) * UNIT * Math.cos(this.pitch);
    this.node.setAttribute("viewBox", `${-reach} ${-top} ${2 * reach} ${top + reach * Math.sin(this.pitch) + 14}`);
    fill(this.node,
      range(width).map((x) => words(flat(x, nearRank, 0), "abcdefgh"[x])),
      range(depth).map((y) => words(flat(nearFile, y, 0), y + 1)),
      layers,
      isStraight(row) && trail([row[0], row.at(-1)].map((cell) => middle(cell).slice(0, 2)), "row-line"));
  }

  cube(centre, player, kinds, cell = null) {
    const half = (direction) => this.project(direction.map((length) => (length * EDGE) / 2));
    const faces = FACES.filter(({ out }) => half(out)[2] > 0.5).map(({ kind, out, right, down }) =>
      svg("g", { transform: `matrix(${[right, down, out].flatMap((direction) => half(direction).slice(0, 2))})` },
        svg("rect", { x: -1, y: -1, width: 2, height: 2, class: kind }), sign(player, "scale(0.5)")));
    return at(centre, { class: `cube p${player} ${kinds}`, "data-cell": cell && cell.join() }, faces);
  }
}

// One move can complete two rows, whose cells come mixed.
function isStraight(cells) {
  const steps = cells.slice(1).map((cell, index) => cell.map((value, axis) => value - cells[index][axis]));
  return steps.length > 0 && steps.every((step) => same(step, steps[0]));
}
