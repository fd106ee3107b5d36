import { gameData } from '../protocol/game-data.js';
import { metadataType } from './metadata-types.js';

const PLAYER = gameData.entitiesByName.player;
const [SWING_MAIN_HAND, SWING_OFF_HAND] = [0, 3];

const isLiving = (kind) => kind.metadataKeys.includes('health');

export function entityRules({ report }) {
  const listed = new Set();
  const kinds = new Map();
  const emptyDrops = new Set();
  let inBundle = false;
  let ownId;
  let dimension;

  function enter({ name }) {
    if (name !== dimension) kinds.clear();
    dimension = name;
    kinds.set(ownId, PLAYER);
  }

  function checkDrops() {
    if (inBundle) return;
    emptyDrops.forEach((id) => report('drop-without-item', `entity ${id}`));
    emptyDrops.clear();
  }

  return {
    bundle_delimiter() {
      inBundle = !inBundle;
      checkDrops();
    },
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
      if (gameData.entities[type]?.name === 'item') emptyDrops.add(entityId);
      checkDrops();
    },
    entity_destroy: ({ entityIds }) => entityIds.forEach((id) => kinds.delete(id)),
    // These are all ignored for an entity that the client does not have.
    entity_metadata({ entityId, metadata }) {
      const kind = kinds.get(entityId);
      for (const { key: index, type } of kind ? metadata : []) {
        const key = kind.metadataKeys[index];
        const expected = key && metadataType(kind.name, key);
        if (key === 'item') emptyDrops.delete(entityId);
        if (!key) report('metadata-index', `${kind.name} has no index ${index}`);
        else if (type !== expected)
          report('metadata-type', `${key} of ${kind.name} is ${expected}, not ${type}`);
      }
    },
    entity_update_attributes({ entityId }) {
      const kind = kinds.get(entityId);
      if (kind && !isLiving(kind)) report('attributes-not-living', kind.name);
    },
    animation({ entityId, animation }) {
      const kind = kinds.get(entityId);
      const swings = [SWING_MAIN_HAND, SWING_OFF_HAND].includes(animation);
      if (kind && swings && !isLiving(kind)) report('swing-not-living', kind.name);
    },
  };
}
