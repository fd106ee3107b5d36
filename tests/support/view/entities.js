import { Vec3 } from 'vec3';
import { readText } from '../protocol/text.js';
import { applyAttributes } from './avatar.js';
import { readItem } from './items.js';

const STEPS_PER_BLOCK = 4096;
const DEGREES_PER_STEP = 360 / 256;

/** Other entities, each `{ id, uuid, type, name, position, metadata, equipment, attributes }`, and `headYaw` once it turns. */
export class Entities {
  /** Entries of player_info by UUID, each `{ uuid, name, properties }`. */
  players = new Map();
  #byId = new Map();
  #dimension;
  #game;

  constructor(game) {
    this.#game = game;
  }

  #move = ({ entityId, dX, dY, dZ }) => {
    this.get(entityId)?.position.add(new Vec3(dX, dY, dZ).scaled(1 / STEPS_PER_BLOCK));
  };

  #place = (packet) => {
    const position = this.get(packet.entityId)?.position;
    for (const axis of position ? ['x', 'y', 'z'] : []) {
      position[axis] = packet[axis] + (packet.flags?.[axis] ? position[axis] : 0);
    }
  };

  #enter = ({ worldState }) => {
    if (worldState.name !== this.#dimension) this.#byId.clear();
    this.#dimension = worldState.name;
  };

  on = {
    login: this.#enter,
    respawn: this.#enter,
    player_info: ({ data }) => {
      for (const { uuid, player } of data) {
        if (player && !this.players.has(uuid)) this.players.set(uuid, { uuid, ...player });
      }
    },
    player_remove: ({ players }) => players.forEach((uuid) => this.players.delete(uuid)),
    spawn_entity: ({ entityId: id, objectUUID: uuid, type, x, y, z }) => {
      this.#byId.set(id, {
        id,
        uuid,
        type: this.#game.data.entities[type]?.name,
        name: this.players.get(uuid)?.name,
        position: new Vec3(x, y, z),
        metadata: {},
        equipment: [],
        attributes: new Map(),
      });
    },
    entity_destroy: ({ entityIds }) => entityIds.forEach((id) => this.#byId.delete(id)),
    entity_head_rotation: ({ entityId, headYaw }) => {
      if (this.get(entityId)) this.get(entityId).headYaw = headYaw * DEGREES_PER_STEP;
    },
    rel_entity_move: this.#move,
    entity_move_look: this.#move,
    sync_entity_position: this.#place,
    entity_teleport: this.#place,
    entity_metadata: ({ entityId, metadata }) => {
      const entity = this.get(entityId);
      for (const entry of entity?.type ? metadata : []) {
        entity.metadata[this.#game.data.entitiesByName[entity.type].metadataKeys[entry.key]] = readMetadata(
          this.#game,
          entry,
        );
      }
    },
    entity_equipment: ({ entityId, equipments }) => {
      const entity = this.get(entityId);
      for (const { slot, item } of entity ? equipments : [])
        entity.equipment[slot] = readItem(this.#game, item);
    },
    entity_update_attributes: ({ entityId, properties }) => {
      if (this.get(entityId)) applyAttributes(this.get(entityId).attributes, properties);
    },
  };

  get all() {
    return [...this.#byId.values()];
  }

  get(id) {
    return this.#byId.get(id);
  }

  ofType(type) {
    return this.all.filter((entity) => entity.type === type);
  }
}

function readMetadata(game, { type, value }) {
  if (type === 'component' || type === 'optional_component') return value && readText(value);
  if (type === 'item_stack') return readItem(game, value);
  if (type === 'block_state') return game.data.blocksByStateId[value]?.name;
  return value;
}
