const [ADD, REMOVE, LAST_ACTION] = [0, 1, 5];
const [LAST_COLOUR, LAST_OVERLAY] = [6, 4];

export function bossBarRules({ report }) {
  const shown = new Set();
  return {
    boss_bar({ entityUUID: id, action, color, dividers }) {
      if (action > LAST_ACTION || color > LAST_COLOUR || dividers > LAST_OVERLAY) {
        report('boss-bar-style', `action ${action}, colour ${color}, overlay ${dividers}`);
      }
      if (action === ADD) shown.add(id);
      else if (action === REMOVE) shown.delete(id);
      else if (!shown.has(id)) report('boss-bar-unknown', `action ${action} on ${id}`);
    },
  };
}
