// What people call the games and the bots.

const TITLES = {
  tic_tac_toe_3d: "3D tic-tac-toe",
  tic_tac_toe: "Tic-tac-toe",
  connect_four: "Connect Four",
  score_four: "Score Four",
  pong_hau_ki: "Pong Hau K'i",
  null_und_nichtig: "Null & nichtig",
};

export const BOTS = {
  "engine:level=1": "Level 1, a beginner",
  "engine:level=2": "Level 2",
  "engine:level=3": "Level 3",
  "engine:level=4": "Level 4",
  "engine:level=5": "Level 5",
  "engine:time=1": "Level 6, full strength",
};

export const titleOf = (name) => TITLES[name] ?? name[0].toUpperCase() + name.slice(1);
export const holderOf = (seat) => seat.name || (seat.bot ? (BOTS[seat.bot]?.split(",")[0] ?? seat.bot) : "Person");
export const nameOf = (seat) => (seat.name ? `${seat.name}, ${seat.title},` : seat.title);
