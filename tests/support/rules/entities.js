import { metadataType } from './metadata-types.js';
import { profileProblem } from './profiles.js';

const [SWING_MAIN_HAND, WAKE, SWING_OFF_HAND] = [0, 2, 3];

const isLiving = (kind) => kind.metadataKeys.includes('health');

export function entityRules({ report, game }) {
  const { entities, entitiesByName } = game.data;
  const sleepers = new Set();
  const listed = new Set();
  const kinds = new Map();
  const emptyDrops = new Set();
  let inBundle = false;
  let ownId;
  let dimension;

  function enter({ name }) {
    if (name !== dimension) kinds.clear();
    dimension = name;
    kinds.set(ownId, entitiesByName.player);
  }

  function checkId(entityId) {
    if (entityId === 0 && game.since('26.2')) report('entity-id-zero', 'in a login or a spawn');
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
      checkId(entityId);
      ownId = entityId;
      enter(worldState);
    },
    respawn: ({ worldState }) => enter(worldState),
    player_info: ({ action, data }) => action.add_player && data.forEach(({ uuid }) => listed.add(uuid)),
    player_remove: ({ players }) => players.forEach((uuid) => listed.delete(uuid)),
    spawn_entity({ entityId, objectUUID, type }) {
      checkId(entityId);
      if (type === entitiesByName.player.id && !listed.has(objectUUID))
        report('player-before-info', objectUUID);
      kinds.set(entityId, entities[type]);
      if (entities[type]?.name === 'item') emptyDrops.add(entityId);
      checkDrops();
    },
    entity_destroy: ({ entityIds }) => entityIds.forEach((id) => kinds.delete(id)),
    // These are all ignored for an entity that the client does not have.
    entity_metadata({ entityId, metadata }) {
      const kind = kinds.get(entityId);
      for (const { key: index, type, value } of kind ? metadata : []) {
        const key = kind.metadataKeys[index];
        const expected = key && metadataType(kind.name, key);
        if (key === 'item') emptyDrops.delete(entityId);
        if (key === 'sleeping_pos' && value) sleepers.add(entityId);
        if (!key) report('metadata-index', `${kind.name} has no index ${index}`);
        else if (type !== expected)
          report('metadata-type', `${key} of ${kind.name} is ${expected}, not ${type}`);
        const problem = type === 'resolvable_profile' && profileProblem(value);
        if (problem) report(...problem);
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
      if (!kind || animation !== WAKE) return;
      if (kind.name !== 'player') report('wake-not-player', kind.name);
      else if (!sleepers.delete(entityId)) report('wake-not-asleep', `entity ${entityId}`);
    },
  };
}
