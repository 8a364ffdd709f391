// Beside the board: the players, the moves and the review.
import { badge } from "./boards/pieces.js";
import { byId, fill, html } from "./dom.js";
import { holderOf } from "./names.js";

export function showPlayers(game) {
  fill(byId("players"), game.seats.map((seat, player) => {
    const inHand = game.view.in_hand?.[player];
    const role = game.ply === game.plies && game.winners?.includes(player) ? "wins" : player === game.mover && "to move";
    const details = [seat.title, inHand && `${inHand} in hand`, role].filter(Boolean).join(" · ");
    return html("li", { "aria-current": player === game.mover && "true" }, badge(game, player), html("b", {}, holderOf(seat)), html("small", {}, details));
  }));
  const { draw_counter: counter } = game.view;
  if (counter) byId("players").append(html("li", { class: "faint" }, `Draw counter: ${counter} of ${game.options.draw_after}`));
}

export function showMoves(game, findings, goTo) {
  const marks = new Map(findings?.moves.map(({ ply, mark }) => [ply + 1, mark]));
  const list = fill(byId("moves"), ["start", ...game.moves].map((move, ply) => [
    html("button", { tabindex: -1, "aria-current": ply === game.ply && "step", onclick: () => goTo(ply) },
      ply > 0 && html("small", {}, `${ply}. `), move, marks.get(ply)),
    game.comments[ply] && html("em", {}, game.comments[ply]),
  ]));
  list.scrollTop = list.querySelector("[aria-current]").offsetTop - list.clientHeight / 2;
}

// A mistake leads to the position before it, where the board marks the better move.
export function showFindings(game, findings, goTo) {
  byId("findings").hidden = !findings;
  const graph = findings && new DOMParser().parseFromString(findings.graph, "image/svg+xml").documentElement;
  fill(byId("graph"), graph).onclick = ({ target }) => target.dataset.ply && goTo(Number(target.dataset.ply));
  graph?.querySelector(`[data-ply="${game.ply}"]`)?.classList.add("current");
  const focused = document.activeElement.id;
  const items = (findings?.moves ?? []).filter((move) => move.judgement).map(({ ply, player, text }) =>
    html("li", {}, html("button", { id: `mistake-${ply}`, "aria-current": ply === game.ply && "step", onclick: () => goTo(ply) },
      badge(game, player), html("span", {}, text))));
  fill(byId("mistakes"), items.length ? items : html("li", { class: "faint" }, "The engine finds no mistake."));
  if (focused.startsWith("mistake-")) byId(focused)?.focus();
}
