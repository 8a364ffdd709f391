// Checkers, from the side of the only person, or else from White's.
import { fill, html, range, svg } from "../dom.js";
import { among, same } from "../picker.js";
import { at, box, checker, frames, nameOfPlace, spot, trail, words } from "./pieces.js";

const SIDE = 100;
const HOLDS = { w: "white man", W: "white king", b: "black man", B: "black king" };

export function drawCheckers(context) {
  const { game, picker, advice } = context;
  const isTurned = game.view.colours[game.viewer] === "black";
  const centre = ([file, rank]) => (isTurned ? [7 - file, rank] : [file, 7 - rank]).map((index) => (index + 0.5) * SIDE);
  const isNumbered = /^\d/.test([...game.view.men.flat(), ...game.view.kings.flat()][0]);
  const number = ([file, rank]) => 4 * (7 - rank) + (file >> 1) + 1;
  const cross = (place, kind) => at(centre(place), { class: kind }, svg("path", { d: "M-18-18L18 18M-18 18L18-18", class: "cross" }));
  const route = ({ places, captured }, kind) => [trail(places.map(centre), `route ${kind}`), captured.map((place) => cross(place, kind))];

  const routes = svg("g", { class: "overlay" });
  const preview = (place) => {
    const ending = place && picker.picked.length > 0 && picker.moveAt(place);
    const starting = picker.open.filter(({ places, captured }) => captured.length && (picker.picked.length || same(places[0], place)));
    fill(routes, (ending ? [ending] : starting).map((move) => route(move, "possible")));
  };
  preview(null);

  const squares = range(64).map((index) => [index % 8, index >> 3]).filter(([file, rank]) => (file + rank) % 2 === 0);
  const ends = picker.picked.length ? picker.open.map(({ places }) => places.at(-1)) : [];
  const steps = picker.steps;
  const spots = squares.map((place) => {
    const letter = game.view.board[place[1]][place[0]];
    const name = isNumbered ? String(number(place)) : nameOfPlace(place);
    return spot(context, place, centre(place), { name, holds: HOLDS[letter], preview },
      box(SIDE, "ground clear"),
      isNumbered && words([-37, -38], name, "label small"),
      frames(context, place, SIDE - 8),
      !picker.picked.length && among(steps, place) && svg("circle", { r: 45, class: "movable" }),
      letter && checker(letter) || null,
      picker.picked.length > 0 && among([...steps, ...ends], place) && svg("circle", { r: 14, class: "target" }),
      game.view.huffable.includes(name) && at([30, -30], { class: "huffable" }, svg("circle", { r: 17 }), words([0, 0], "!", "number")));
  });

  const board = svg("svg", { viewBox: `-36 -4 ${8 * SIDE + 40} ${8 * SIDE + 42}`, class: "board", role: "group", "aria-label": "The board" },
    at([4 * SIDE, 4 * SIDE], {}, svg("rect", { x: -4 * SIDE, y: -4 * SIDE, width: 8 * SIDE, height: 8 * SIDE, class: "light" })),
    squares.map((place) => svg("rect", { x: centre(place)[0] - SIDE / 2, y: centre(place)[1] - SIDE / 2, width: SIDE, height: SIDE, class: "dark-square" })),
    range(8).map((index) => [words([centre([index, 0])[0], 8 * SIDE + 20], "abcdefgh"[index]), words([-18, centre([0, index])[1]], index + 1)]),
    game.last && route(game.last, "played"),
    spots,
    svg("g", { class: "overlay" }, game.missed.map((move) => route(move, "missed")), advice && route(advice, "advised")),
    routes);
  const missed = game.missed.map(({ move }) => move).join(" or ");
  return [
    missed && html("p", { id: "missed" }, `A capture was missed: ${missed}. Huff the piece marked !, have the move corrected, or accept it.`) || null,
    game.view.corrected && html("p", {}, "The move was taken back, and a capture must be made."),
    board,
  ];
}
