// The address after # names the game, so a reload comes back to it.
import { reporting } from "./api.js";
import { byId } from "./dom.js";
import { showLobby } from "./lobby.js";
import { leaveTable, showTable } from "./table.js";

const route = reporting(async () => {
  const id = location.hash.slice(1);
  leaveTable();
  byId("lobby").hidden = byId("table").hidden = true;
  await (id ? showTable(id) : showLobby());
});

addEventListener("hashchange", route);
route();
