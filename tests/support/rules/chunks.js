import { toBigInt } from '../protocol/nbt.js';
import { dataProblem } from './block-entities.js';
import { sectionProblem } from './chunk-sections.js';

const LIGHT_ARRAY_BYTES = 2048;

export function chunkRules({ report, registries, game }) {
  let dimension;
  let dimensionType;
  let height;
  let centre;
  let viewDistance;
  let awaitingEvent = false;

  function enter(worldState) {
    if (worldState.name !== dimension) {
      centre = { chunkX: 0, chunkZ: 0 };
      dimensionType = registries.entries('dimension_type')[worldState.dimension]?.value;
      height = dimensionType?.height;
    }
    dimension = worldState.name;
    awaitingEvent = true;
  }

  function checkRange({ x, z }, where) {
    const distance = Math.max(Math.abs(x - centre.chunkX), Math.abs(z - centre.chunkZ));
    if (distance > Math.max(2, viewDistance) + 3) {
      report('chunk-out-of-range', `${where}, with the centre at ${centre.chunkX}, ${centre.chunkZ}`);
    }
  }

  function checkHeightmaps({ heightmaps }, where) {
    const longs = Math.ceil(256 / Math.floor(64 / Math.ceil(Math.log2(height + 1))));
    for (const { type, data } of heightmaps) {
      if (data.length !== longs)
        report('chunk-heightmap', `${where}: ${type} has ${data.length} longs, not ${longs}`);
    }
  }

  function checkLight(packet, where) {
    for (const kind of ['skyLight', 'blockLight']) {
      const mask = packet[`${kind}Mask`].reduceRight(
        (bits, long) => (bits << 64n) | BigInt.asUintN(64, toBigInt(long)),
        0n,
      );
      const sections = mask.toString(2).replaceAll('0', '').length;
      const complain = (problem) => report('chunk-light', `${where}: ${kind} ${problem}`);
      if (mask >> BigInt(height / 16 + 2)) complain('is set for a section outside the world');
      if (sections !== packet[kind].length)
        complain(`has ${packet[kind].length} arrays for ${sections} sections`);
      if (packet[kind].some((array) => array.length !== LIGHT_ARRAY_BYTES))
        complain('has an array of another size');
    }
  }

  function checkData(type, data, where) {
    const problem = dataProblem(game, registries, type, data);
    if (problem) report('block-entity-data', `${where}: ${problem}`);
  }

  return {
    login(packet) {
      viewDistance = packet.viewDistance;
      enter(packet.worldState);
    },
    respawn: ({ worldState }) => enter(worldState),
    game_state_change({ reason }) {
      if (reason === 'level_chunks_load_start') awaitingEvent = false;
    },
    update_view_position: (packet) => (centre = packet),
    update_view_distance: (packet) => ({ viewDistance } = packet),
    map_chunk(packet) {
      // Other rules report a missing login or dimension type.
      if (!height) return;
      const where = `chunk ${packet.x}, ${packet.z}`;
      if (awaitingEvent) report('loading-screen', `${where} came first`);
      awaitingEvent = false;
      checkRange(packet, where);
      checkHeightmaps(packet, where);
      checkLight(packet, where);
      const problem = sectionProblem(
        game,
        packet,
        dimensionType,
        registries.entries('worldgen/biome').length,
      );
      if (problem) report(problem.rule, `${where}: ${problem.message}`);
      for (const { type, nbtData } of packet.blockEntities) checkData(type, nbtData, where);
    },
    tile_entity_data: ({ action, nbtData }) => checkData(action, nbtData, 'an update'),
    update_light: (packet) => height && checkLight(packet, `light of ${packet.chunkX}, ${packet.chunkZ}`),
  };
}
