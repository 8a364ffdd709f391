// Sets up a new game, and lists the kept ones. The server describes each game's options, so none is known here.
import { call, reporting } from "./api.js";
import { ask, byId, fill, html } from "./dom.js";
import { BOTS, holderOf, titleOf } from "./names.js";
import { enterTable } from "./table.js";

const OTHER = "other";
const chosen = { name: null, options: {}, seats: [{ bot: "", name: "" }] };

const spec = () => [chosen.name, Object.entries(chosen.options).map((pair) => pair.join("=")).join()].filter(Boolean).join(":");

export async function showLobby() {
  const [names, games] = await Promise.all([call("GET", "catalogue"), call("GET", "games")]);
  chosen.name ??= names[0];
  fill(byId("choices"), html("legend", {}, "Game"), names.map(choice));
  fill(byId("games"), games.length ? games.map(listed) : html("li", { class: "faint" }, "None yet. Every game is kept here, move by move."));
  if (location.hash.slice(1)) return; // a game was opened meanwhile
  document.title = "playout";
  byId("title").textContent = "";
  await describe().finally(() => (byId("lobby").hidden = Boolean(location.hash.slice(1))));
}

function choice(name) {
  const onchange = reporting(() => Object.assign(chosen, { name, options: {} }) && describe());
  const button = html("input", { type: "radio", name: "game", value: name, checked: name === chosen.name, onchange });
  return html("label", {}, button, titleOf(name));
}

// One option can change another's default, or the number of seats.
async function describe() {
  const asked = spec();
  const game = await call("GET", "catalogue", { game: asked });
  if (asked !== spec()) return;
  if (byId("options").dataset.game !== chosen.name) fill(byId("options"), game.options.map(field)).dataset.game = chosen.name;
  for (const { name, value } of game.options) {
    if (!(name in chosen.options)) byId(`option-${name}`).value = value;
  }
  if (byId("seats").dataset.titles !== game.seats.join()) {
    fill(byId("seats"), html("legend", {}, "Players"), game.seats.map(seat)).dataset.titles = game.seats.join();
  }
  fill(byId("setup-rules"), game.rules.map((rule) => html("li", {}, rule)));
}

function field({ name, range, help }) {
  const [, min, max] = range.match(/^(\d+) to (\d+)$/) ?? [];
  const onchange = reporting(({ target }) => {
    chosen.options[name] = target.value;
    if (!target.value) delete chosen.options[name];
    return describe();
  });
  const common = { id: `option-${name}`, onchange };
  const input = min || range === "text"
    ? html("input", { ...common, type: min ? "number" : "text", min, max, spellcheck: "false" })
    : html("select", common, range.split(", ").map((word) => html("option", {}, word)));
  return html("label", { class: "field" }, name.replace("_", " "), input, html("small", {}, help));
}

function seat(title, index) {
  const held = (chosen.seats[index] ??= { bot: "engine:level=2", name: "" });
  const kinds = Object.entries({ "": "A person", ...BOTS, [OTHER]: "Another bot" });
  const detail = html("input", { value: held.name, oninput: () => (held.name = detail.value) });
  const label = () => {
    detail.hidden = held.bot in BOTS;
    detail.maxLength = held.bot ? 200 : 60;
    detail.ariaLabel = detail.placeholder = held.bot ? "A spec, such as mcts:time=1" : "Name";
  };
  const onchange = ({ target }) => {
    if (target.value !== held.bot) held.name = detail.value = "";
    held.bot = target.value;
    label();
  };
  const options = kinds.map(([value, words]) => html("option", { value, selected: value === held.bot }, words));
  label();
  return html("div", { class: "seat" }, html("label", { for: `seat-${index}` }, title), html("select", { id: `seat-${index}`, onchange }, options), detail);
}

function listed(game) {
  const onclick = reporting(async () => {
    if ((await ask("Delete this game for good?", "Keep it", "Delete")) !== "Delete") return;
    await call("DELETE", `games/${game.id}`);
    await showLobby();
  });
  const details = `${game.seats.map(holderOf).join(" v ")}. ${game.verdict ?? `Moves so far: ${game.plies}.`}`;
  const link = html("a", { href: `#${game.id}` }, html("b", {}, titleOf(game.name)), html("small", {}, details));
  return html("li", {}, link, html("button", { onclick }, "Delete"));
}

byId("setup").onsubmit = reporting(async (event) => {
  event.preventDefault();
  const { seats: titles } = await call("GET", "catalogue", { game: spec() });
  const held = titles.map((_, index) => chosen.seats[index] ?? { bot: "engine:level=2" });
  const seats = held.map(({ bot, name }) => (bot === OTHER ? { bot: name } : { bot: bot || null, name }));
  enterTable(await call("POST", "games", { game: spec(), seats, position: byId("position").value.trim() }));
});

byId("upload").onchange = reporting(async ({ target }) => {
  const [file] = target.files;
  const copy = file?.slice(0, 1_000_001); // enough for the server to refuse
  try {
    if (file) enterTable(await call("POST", "upload", copy));
  } finally {
    target.value = "";
  }
});
