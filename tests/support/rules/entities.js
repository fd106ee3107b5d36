import { gameData } from '../protocol/game-data.js';
import { metadataType } from './metadata-types.js';

const PLAYER = gameData.entitiesByName.player;

export function entityRules({ report }) {
  const listed = new Set();
  const kinds = new Map();
  let ownId;
  let dimension;

  function enter({ name }) {
    if (name !== dimension) kinds.clear();
    dimension = name;
    kinds.set(ownId, PLAYER);
  }

  return {
    login({ entityId, worldState }) {
      ownId = entityId;
      enter(worldState);
    },
    respawn: ({ worldState }) => enter(worldState),
    player_info: ({ action, data }) => action.add_player && data.forEach(({ uuid }) => listed.add(uuid)),
    player_remove: ({ players }) => players.forEach((uuid) => listed.delete(uuid)),
    spawn_entity({ entityId, objectUUID, type }) {
      if (type === PLAYER.id && !listed.has(objectUUID)) report('player-before-info', objectUUID);
      kinds.set(entityId, gameData.entities[type]);
    },
    entity_destroy: ({ entityIds }) => entityIds.forEach((id) => kinds.delete(id)),
    // Both of these are ignored for an entity that the client does not have.
    entity_metadata({ entityId, metadata }) {
      const kind = kinds.get(entityId);
      for (const { key: index, type } of kind ? metadata : []) {
        const key = kind.metadataKeys[index];
        const expected = key && metadataType(kind.name, key);
        if (!key) report('metadata-index', `${kind.name} has no index ${index}`);
        else if (type !== expected)
          report('metadata-type', `${key} of ${kind.name} is ${expected}, not ${type}`);
      }
    },
    entity_update_attributes({ entityId }) {
      const kind = kinds.get(entityId);
      if (kind && !kind.metadataKeys.includes('health')) report('attributes-not-living', kind.name);
    },
  };
}
