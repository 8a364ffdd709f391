// Null & nichtig: a row for each player, the viewer's hand, the last trick, the score sheet and the cards that have gone.
import { html, range } from "../dom.js";
import { holderOf } from "../names.js";

const COLOURS = { B: "blue", G: "green", P: "purple", R: "red", Y: "yellow" };

// Its letter and a shape tell its colour.
function card(name, kinds = "", tag = "span", attributes = {}) {
  const label = `${COLOURS[name[0]]} ${name.slice(1)}`;
  return html(tag, { class: `card ${COLOURS[name[0]]} ${kinds}`, role: tag === "span" && "img", "aria-label": label, "data-card": name, ...attributes },
    html("small", {}, name[0]), html("b", {}, name.slice(1)));
}

const table = (caption, head, rows, id) => html("table", { id },
  html("caption", {}, caption),
  html("tr", {}, head.map((cell) => html("th", { scope: "col" }, cell))),
  rows.map(([first, ...cells]) => html("tr", {}, html("th", { scope: "row" }, first), cells.map((cell) => html("td", {}, cell)))));

const piles = (tops) => html("span", { class: "piles" }, Object.keys(COLOURS).map((colour) => {
  const top = tops.find((name) => name[0] === colour);
  return top ? card(top) : html("span", { class: "card empty", "aria-hidden": "true" }, colour);
}));

export function drawCards({ game, advice, play }) {
  const { view, seats, lastTrick } = game;
  const players = range(seats.length);
  const who = (player) => [html("b", {}, `${player === game.mover ? "▸ " : ""}${seats[player].title}`), html("small", {}, holderOf(seats[player]))];
  const playedBy = (cards, leader, player) => cards[(player - leader + seats.length) % seats.length];
  const isOver = view.finished_deals === game.options.deals;
  const stage = view.laying ? "each player lays three cards" : `trick ${11 - Math.max(...view.hand_sizes)} of 10`;

  const rows = players.map((player) => {
    const [now, earlier] = [playedBy(view.trick, view.leader, player), lastTrick && playedBy(lastTrick.cards, lastTrick.leader, player)];
    const took = lastTrick?.winner === player;
    return [who(player), piles(view.piles[player]), String(view.pile_scores[player]), now ? card(now, "played") : html("span", { class: "card empty" }),
      earlier && html("span", { class: "earlier" }, card(earlier, took ? "took" : ""), took && html("small", {}, "took it"))];
  });

  // After the first click of a double one, another card lies under the pointer.
  const legal = game.legal.map(({ move }) => move);
  const hand = view.hand.map((name, index) => card(name, `${legal.includes(name) ? "open" : ""} ${advice?.move === name ? "advised" : ""}`, "button",
    { "data-spot": index, "aria-disabled": String(!legal.includes(name)), onclick: ({ detail }) => detail < 2 && legal.includes(name) && play(name) }));

  const firstDeal = view.finished_deals - game.scoreSheet.length + 1;
  const sheet = [...game.scoreSheet.map((points, index) => [`Deal ${firstDeal + index}`, ...points.map(String)]), ["Total", ...view.totals.map(String)]];

  const gone = Object.keys(COLOURS).map((colour) => html("div", { class: COLOURS[colour] }, html("b", {}, colour), [0, ...range(12)].map((value, index) => {
    const isGone = view.seen.filter((name) => name === colour + value).length > (index === 1 ? 1 : 0);
    return html(isGone ? "s" : "span", { "aria-label": isGone && `${value}, gone` }, String(value));
  })));

  return html("div", { class: "cards" },
    table(isOver ? "The last deal" : `Deal ${view.finished_deals + 1} of ${game.options.deals}: ${stage}`, ["", "Piles", "Points", "Trick", "Last"], rows, "piles"),
    hand.length > 0 && html("div", { id: "hand", role: "group", "aria-label": `The hand of ${seats[game.viewer].title}` }, hand),
    lastTrick?.ends_deal && !isOver && table("How the last deal ended", ["", "Piles", "Points"],
      players.map((player) => [seats[player].title, piles(lastTrick.piles[player]), String(lastTrick.pile_scores[player])])),
    html("div", { class: "sheets" },
      table("Score sheet", ["", ...players.map((player) => `P${player}`)], sheet, "sheet"),
      html("figure", { id: "gone" }, html("figcaption", {}, "Cards gone in this deal are struck out"), gone)));
}
