export function waypointRules({ report }) {
  const tracked = new Set();
  return {
    tracked_waypoint({ operation, waypoint: { id, uuid } }) {
      if (operation === 'track') tracked.add(id ?? uuid);
      else if (operation === 'untrack') tracked.delete(id ?? uuid);
      else if (!tracked.has(id ?? uuid)) report('waypoint-unknown', id ?? uuid);
    },
  };
}
