const [ADD, REMOVE] = [0, 1];

export function scoreboardRules({ report }) {
  const objectives = new Set();
  const teams = new Set();
  const teamOf = new Map();
  return {
    scoreboard_objective({ name, action }) {
      if (action === ADD && objectives.has(name)) report('objective-duplicate', name);
      if (action === ADD) objectives.add(name);
      if (action === REMOVE) objectives.delete(name);
    },
    teams({ team, mode, players = [] }) {
      if (mode === 'add') teams.add(team);
      // The client only logs a warning about a team that it does not have.
      if (!teams.has(team)) return;
      if (mode === 'remove') {
        teams.delete(team);
        teamOf.forEach((theirs, player) => theirs === team && teamOf.delete(player));
      }
      for (const player of players) {
        if (mode !== 'leave') teamOf.set(player, team);
        else if (teamOf.get(player) === team) teamOf.delete(player);
        else report('team-leave', `${player} is not in ${team}`);
      }
    },
  };
}
