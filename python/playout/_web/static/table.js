// One game: what the server last said of it, and all that a person can do with it.
import { Unreachable, call, reporting, warn } from "./api.js";
import { drawCards } from "./boards/cards.js";
import { drawCheckers } from "./boards/checkers.js";
import { drawCubes, fitsOf } from "./boards/cubes.js";
import { drawPoints } from "./boards/points.js";
import { ask, byId, fill, html } from "./dom.js";
import { keepingFocus, listenForKeys } from "./keys.js";
import { nameOf, titleOf } from "./names.js";
import { showFindings, showMoves, showPlayers } from "./panel.js";
import { Picker } from "./picker.js";

const BOARDS = { CubesView: drawCubes, CheckersView: drawCheckers, PointsView: drawPoints, CardsView: drawCards };
const RETRY_MS = 1000;

// All that belongs to the game on show. `seat` is who has taken a shared screen, and `ply` an earlier move on show.
let table = null;
let arriving = null;

export function enterTable(game) {
  arriving = game;
  location.hash = game.id;
}

export function leaveTable() {
  table?.request.abort();
  table?.advising?.abort();
  table = null;
}

export async function showTable(id) {
  table = { id, seat: null, ply: null, request: new AbortController(), look: {} };
  await (arriving?.id === id ? receive(arriving) : refresh());
  arriving = null;
}

const people = (game) => game.seats.flatMap((seat, index) => (seat.bot ? [] : [index]));

const mayReview = (game) => game.plies > 0 && (!game.hasSecrets || game.viewer !== null);

// A newer request overrules an older one, whose answer could otherwise arrive later.
async function exchange(method, path, fields) {
  table.request.abort();
  const { signal } = (table.request = new AbortController());
  const game = await call(method, `games/${table.id}${path}`, { seat: table.seat, ...fields }, signal);
  if (!signal.aborted) receive(game);
}

const refresh = (fields) => exchange("GET", "", { ply: table.ply, ...fields });

async function follow() {
  const followed = table;
  try {
    await refresh({ plies: table.game.plies });
    if (followed.wasCutOff) warn(null);
    followed.wasCutOff = false;
  } catch (error) {
    warn(error);
    followed.wasCutOff = error instanceof Unreachable;
    if (followed.wasCutOff) setTimeout(() => table === followed && follow(), RETRY_MS);
  }
}

function receive(game) {
  const before = table.game;
  if (game.thinking) queueMicrotask(follow);
  if (JSON.stringify(game) === JSON.stringify(before)) return;
  const isSamePosition = before?.ply === game.ply && before.moves.join() === game.moves.join();
  const goesOn = before?.moves.every((move, ply) => move === game.moves[ply]);
  if (table.advising?.kind === "hint" ? !isSamePosition : !goesOn) table.advising?.abort();
  if (!goesOn) table.findings = null;
  if (game.viewer === null) table.seat = null;
  Object.assign(table, { game, advice: null, picker: new Picker(game.legal, fitsOf(game)) });
  byId("note").textContent = game.note ?? "";
  draw();
}

async function act(action, fields = {}) {
  table.ply = null;
  try {
    await exchange("POST", `/${action}`, { plies: table.game.plies, ...fields });
  } catch (error) {
    if (error.name !== "AbortError") follow(); // the game may have moved on in another tab
    throw error;
  }
}

const play = reporting(async (move) => {
  const moving = table;
  if (moving.isMoving || moving.game.legal.length === 0) return;
  moving.isMoving = true;
  await act("move", { move }).finally(() => (moving.isMoving = false));
  byId("typed").value = "";
});
const goTo = reporting((ply) => {
  table.ply = ply >= table.game.plies ? null : Math.max(ply, 0);
  return refresh();
});
const again = reporting(async (ply, swap = false) => enterTable(await call("POST", `games/${table.id}/again`, { ply, swap })));

function click(place) {
  const found = table.picker.click(place);
  if (found) play(found.move);
  else drawBoard();
}

// The engine's work for a person, which hanging up cancels.
async function advise(kind, keep) {
  const advised = table;
  advised.advising?.abort();
  const request = (advised.advising = Object.assign(new AbortController(), { kind }));
  drawPrompts();
  try {
    keep(await call("POST", `games/${advised.id}/${kind}`, { seat: advised.seat, plies: advised.game.plies }, request.signal));
  } finally {
    if (advised.advising === request) advised.advising = null;
    if (table === advised) draw();
  }
}

function status({ seats, mover, verdict, thinking, pause, ply, plies }) {
  if (ply < plies) return `${ply ? `After move ${ply} of ${plies}` : "At the start"}. ${nameOf(seats[mover])} to move.`;
  return verdict ?? pause ?? `${nameOf(seats[mover])} ${thinking ? "is thinking." : "to move."}`;
}

function drawPrompts() {
  const { game, advising } = table;
  const button = (words, onclick, id, primary) => html("button", { onclick, id, class: primary && "primary" }, words);
  const isPast = game.ply < game.plies;
  const covered = game.hasSecrets && people(game).length > 1 ? people(game).filter((seat) => seat !== game.viewer) : [];
  const mayUncover = game.verdict ? covered : covered.filter((seat) => !isPast && seat === game.mover);
  const uncover = (seat) => reporting(() => refresh({ seat: (table.seat = seat) }));
  const maySwap = isPast && !game.hasSecrets && people(game).length > 0 && game.seats[game.mover].bot;
  const words = game.kind === "CardsView" ? [] : game.legal.filter(({ places }) => places.length === 0);
  keepingFocus(byId("prompts"), () => fill(byId("prompts"),
    isPast && [button("Try again from here", () => again(game.ply), "again", true), button("Back to the game", () => goTo(Infinity), "present")],
    maySwap ? button(`Try it as ${game.seats[game.mover].title}`, () => again(game.ply, true), "swap") : null,
    mayUncover.map((seat) => button(`I am ${game.seats[seat].name || game.seats[seat].title}: show my cards`, uncover(seat), `uncover-${seat}`, true)),
    words.map(({ move }) => button(move[0].toUpperCase() + move.slice(1), () => play(move))),
    game.thinking && button("Stop", reporting(() => act("stop")), "stop"),
    game.pause && button("Go on", reporting(() => act("resume")), "resume", true),
    advising && [html("span", { class: "faint" }, "The engine is looking."), button("Cancel", () => advising.abort(), "cancel")],
    !isPast && game.verdict && mayReview(game) && !advising && !findings() && button("Review the game", actions.review, "why", true),
  ));
}

function drawBoard() {
  const { game, picker, look } = table;
  const advice = table.advice ?? findings()?.moves.find((move) => move.ply === game.ply)?.path;
  const board = byId("board");
  keepingFocus(board, () => fill(board, BOARDS[game.kind]({ game, picker, advice, look, click, play, redraw: drawBoard })));
}

// On a shared screen, a review of one player's cards goes when they do.
const findings = () => (table.findings && (!table.game.hasSecrets || table.findings.viewer === table.game.viewer) ? table.findings : null);

function draw() {
  const { game } = table;
  const isOn = game.verdict === null;
  const mayMove = game.legal.length > 0;
  document.title = `${(byId("title").textContent = titleOf(game.name))} · playout`;
  byId("status").textContent = status(game);
  const enabled = {
    undo: game.plies > 0 || !isOn,
    hint: mayMove,
    draw: mayMove,
    typed: mayMove,
    resign: isOn && (mayMove || people(game).length === 1),
    review: mayReview(game),
    back: game.ply > 0,
    next: game.ply < game.plies,
  };
  for (const [id, isEnabled] of Object.entries(enabled)) byId(id).ariaDisabled = String(!isEnabled);
  byId("typed").readOnly = !mayMove;
  byId("typed").placeholder = mayMove ? `Type a move, such as ${game.legal[0].move}` : "";
  fill(byId("rules"), game.rules.map((rule) => html("li", {}, rule)));
  byId("table").hidden = false;
  Object.assign(byId("table").dataset, { plies: game.plies, mayMove });
  drawPrompts();
  drawBoard();
  showPlayers(game);
  showMoves(game, findings(), goTo);
  showFindings(game, findings(), goTo);
}

async function save() {
  const { game } = table;
  if (game.hasSecrets) {
    byId("note").textContent = `Saved as ${game.file}. The file holds every hand, so it is not sent to the page.`;
    return;
  }
  const hasPdn = game.kind === "CheckersView" && !game.options.huffing;
  const format = { PDN: "pdn", "JSON Lines": "jsonl" }[hasPdn ? await ask("Save as", "PDN", "JSON Lines") : "JSON Lines"];
  if (!format) return;
  const href = URL.createObjectURL(await call("GET", `games/${game.id}/file`, { format }));
  html("a", { href, download: `${game.name}.${format}` }).click();
}

async function offerDraw() {
  const { game } = table;
  for (const other of people(game).filter((seat) => seat !== game.mover)) {
    if ((await ask(`${nameOf(game.seats[other])} is offered a draw.`, "Decline", "Accept")) !== "Accept") return;
  }
  await act("draw");
}

const actions = Object.fromEntries(Object.entries({
  undo: () => act("undo"),
  hint: () => advise("hint", (hint) => {
    table.advice = hint;
    byId("note").textContent = `Hint: ${hint.move} ${hint.why}.`;
  }),
  review: () => {
    const { viewer } = table.game;
    return advise("review", (found) => (table.findings = { ...found, viewer }));
  },
  draw: offerDraw,
  resign: async () => (await ask("Resign this game?", "Play on", "Resign")) === "Resign" && act("resign"),
  rematch: () => again(null),
  save,
  back: () => goTo(table.game.ply - 1),
  next: () => goTo(table.game.ply + 1),
}).map(([id, action]) => [id, (byId(id).onclick = reporting(() => byId(id).ariaDisabled !== "true" && action()))]));

byId("typing").onsubmit = (event) => {
  event.preventDefault();
  play(byId("typed").value);
};

listenForKeys(byId("board"));
addEventListener("keydown", (event) => {
  if (!table?.game || event.target.closest("input, select, dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") drawBoard((table.picker.picked = []));
  document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
});
