// What the boards share. Each player has a sign as well as a colour, and each mark a shape of its own.
import { svg } from "../dom.js";
import { same } from "../picker.js";

// Within -1 to 1: X, O, V and #.
const SIGNS = [
  "M-1-1L1 1M-1 1L1-1",
  "M-1.1 0a1.1 1.1 0 1 0 2.2 0a1.1 1.1 0 1 0-2.2 0",
  "M-1-1L0 1L1-1",
  "M-.4-1V1M.4-1V1M-1-.4H1M-1 .4H1",
];

export const nameOfPlace = ([x, y, z]) => "abcdefgh"[x] + (y + 1) + (z === undefined ? "" : `, level ${z + 1}`);
export const at = ([x, y], attributes, ...children) => svg("g", { transform: `translate(${x} ${y})`, ...attributes }, children);
export const box = (side, kind) => svg("rect", { x: -side / 2, y: -side / 2, width: side, height: side, rx: side / 12, class: kind });
export const words = ([x, y], text, kind = "label") => svg("text", { x, y, class: kind }, String(text));
export const trail = (points, kind) => svg("polyline", { points: points.join(" "), class: kind });
export const sign = (player, transform) => svg("path", { d: SIGNS[player], class: "sign", transform });

export const cube = (player, side, kind = "") =>
  svg("g", { class: `cube p${player} ${kind}` }, box(side, "face"), sign(player, `scale(${side / 4.2})`));

// "w" or "b", and a capital for a king.
export function checker(letter, kind = "") {
  const colour = letter.toLowerCase() === "w" ? "white" : "black";
  return svg("g", { class: `checker ${colour} ${kind}` },
    svg("circle", { r: 38 }),
    colour === "black" && svg("circle", { r: 30, class: "ring" }),
    letter < "a" && svg("path", { d: "M-19 12l-2-24l11 11l10-16l10 16l11-11l-2 24z", class: "crown" }));
}

export function badge({ kind, view }, player) {
  const shape = kind === "CheckersView" ? checker(view.colours[player][0])
    : kind === "CardsView" ? [svg("circle", { r: 38, class: "disc" }), words([0, 0], player, "number")] : cube(player, 76);
  return svg("svg", { viewBox: "-42 -42 84 84", class: "badge", "aria-hidden": "true" }, shape);
}

// The players who could win on that place.
export const threatsAt = ({ threats }, place) => threats.flatMap((moves, player) => (moves.some(({ places }) => same(places.at(-1), place)) ? [player] : []));

// A place that can be clicked. `name` and `holds` are read aloud.
export function spot({ picker, click }, place, centre, { name = nameOfPlace(place), holds, preview }, ...children) {
  const isOpen = Boolean(picker.stepAt(place) ?? picker.moveAt(place));
  const [enter, leave] = [() => preview?.(place), () => preview?.(null)];
  return at(centre, {
    class: isOpen ? "spot open" : "spot", role: "button", "data-spot": place.join(), "aria-label": `${name}, ${holds || "empty"}`,
    "aria-pressed": String(picker.picked.some((picked) => picker.fits(picked, place))), onclick: () => click(place), onpointerenter: enter, onpointerleave: leave,
  }, children);
}

// The frames around a place: the last move, the picked piece, a hint and a winning row.
export function frames({ game, picker, advice }, place, side, { isWinning, fits = same } = {}) {
  const [from, to] = [game.last?.places.length > 1 && game.last.places[0], game.last?.places.at(-1)];
  const has = (places) => places.some((other) => other && fits(other, place));
  return [
    has([from]) && box(side, "frame left"),
    has([to]) && box(side, "frame arrived"),
    isWinning && [box(side * 0.9, "frame winning under"), box(side * 0.9, "frame winning")],
    has(picker.picked) && box(side, "frame picked"),
    advice && has(advice.places.length ? advice.places : advice.captured) && svg("circle", { r: side * 0.52, class: "frame advised" }),
  ];
}

// A warning sign for each player who threatens to win there.
export function warnings(players, side) {
  const size = side / (players.length > 1 ? 2.4 : 1.8);
  return players.map((player, index) => at([(index - (players.length - 1) / 2) * size, 0], { class: "threat" },
    svg("g", { transform: "rotate(45)" }, box(size * 0.95, "diamond")), svg("g", { class: "dark" }, sign(player, `scale(${size / 4.6})`))));
}

