import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join as path } from 'node:path';
import { test } from 'node:test';
import minecraftData from 'minecraft-data';
import nbt from 'prismarine-nbt';
import { runVestibule, temporaryDirectory, writeConfig } from '../support/index.js';
import { decodePng } from '../support/png.js';
import { toNbt } from '../support/protocol/nbt.js';
import { CODECS, writeRegion } from '../support/region.js';
import { schematic } from '../support/schematic.js';

const layer = (y, block) => ({ from: [0, y, 0], to: [19, y, 19], block });

/** `colour` is that of the picture a little under its middle, which no marker covers. */
function preview(t, source, ...args) {
  const file = path(temporaryDirectory(t), 'build.png');
  const result = runVestibule('preview', 'build', source, '-o', file, '--width', '200', ...args);
  if (!existsSync(file)) return result;
  const { width, height, at } = decodePng(readFileSync(file));
  const [red, , blue] = at(width / 2, Math.round(height * 0.6));
  return { ...result, colour: red > 2 * blue ? 'red' : blue > 2 * red ? 'blue' : 'neither' };
}

function saved(t, name, bytes) {
  const file = path(temporaryDirectory(t), name);
  writeFileSync(file, bytes);
  return file;
}

test('a schematic is drawn, with its roof or without, and its unknown blocks are named', (t) => {
  const fills = [
    layer(0, 'red_concrete'),
    layer(3, 'blue_concrete'),
    { from: [1, 1, 1], to: [1, 1, 3], block: 'mod:vase' },
  ];
  const file = saved(t, 'Lobby.SCHEM', schematic(fills, { origin: [15, 1, 12] }));
  const whole = preview(t, file);
  assert.deepEqual([whole.status, whole.colour], [0, 'blue'], whole.output);
  assert.match(whole.output, /Lobby\.SCHEM: warning: there is no block `mod:vase`, so 3 of it became `air`/);
  assert.match(
    whole.output,
    /from \[0, 0, 0\] to \[19, 3, 19\], and its default spawn is \[15\.5, 1, 12\.5\]/,
  );
  assert.equal(preview(t, file, '--ceiling', '2').colour, 'red');
});

test('an area of a world is drawn at its own coordinates', (t) => {
  const world = temporaryDirectory(t);
  const section = (Y, block) => ({ Y, block_states: { palette: [block] } });
  const chunk = {
    DataVersion: 5023,
    sections: [section(-4, 'minecraft:red_concrete'), section(-3, 'blue_concrete')],
  };
  const packed = CODECS.lz4.pack(nbt.writeUncompressed({ name: '', ...toNbt(chunk) }));
  const regions = path(world, 'dimensions/minecraft/the_end/region');
  mkdirSync(regions, { recursive: true });
  writeFileSync(path(regions, 'r.-1.0.mca'), writeRegion([{ number: CODECS.lz4.number, packed }]));

  const area = (top) => ['--from', '-512,-64,0', '--to', `-496.5 / ${top} / 15`, '--dimension', 'End'];
  const low = preview(t, world, ...area(-60));
  assert.deepEqual([low.status, low.colour], [0, 'red'], low.output);
  assert.match(
    low.output,
    /from \[-512, -64, 0\] to \[-497, -60, 15\], and its default spawn is \[-504\.5, -59, 7\.5\]/,
  );
  assert.equal(preview(t, world, ...area(-33)).colour, 'blue');
});

test('every block of earlier versions is known, with each value of each property', (t) => {
  // The oldest data does not list numbers.
  const valuesOf = ({ type, values = [] }) => (type === 'bool' ? [true, false] : values);
  for (const version of ['1.13', '1.14.4', '1.16.5', '1.19.4', '1.21.3', '1.21.4']) {
    const { blocksArray, version: about } = minecraftData(version);
    const states = blocksArray.flatMap(({ name, states }) => [
      name,
      ...states.flatMap((it) => valuesOf(it).map((value) => `${name}[${it.name}=${value}]`)),
    ]);
    const fills = states.map((block, index) => ({ at: [index & 15, index >> 8, (index >> 4) & 15], block }));
    const file = saved(t, 'all.schem', schematic(fills, { dataVersion: about.dataVersion }));
    const { status, output } = preview(t, file, '--ceiling', '0');
    assert.equal(status, 0, output);
    assert.doesNotMatch(output, /warning/, version);
  }
});

test('a build that cannot be drawn says why, and no picture is written', (t) => {
  const mcEdit = nbt.comp({ Materials: nbt.string('Alpha'), Blocks: nbt.byteArray([1]) }, 'Schematic');
  const old = saved(t, 'old.schem', nbt.writeUncompressed(mcEdit));
  const tall = saved(t, 'tall.schem', schematic([{ at: [0, 384, 0], block: 'stone' }]));
  const folder = temporaryDirectory(t);
  for (const [args, cause] of [
    [[old], /old\.schem: it is from before Minecraft 1\.13; paste it/],
    [[tall], /385 high, but a build is at most/],
    [[old.replace('old.schem', 'odl.schem')], /did you mean `old\.schem`/],
    [[folder], /a world needs the two corners/],
    [[folder, '--from', '0,0,0'], /--to/],
    [[folder, '--from', '0,0', '--to', '1,1,1'], /three numbers/],
  ]) {
    const { status, output, colour } = preview(t, ...args);
    assert.deepEqual([status > 0, colour], [true, undefined]);
    assert.match(output, cause);
  }
});

test('builds in the config folder are not taken for config that nothing reads', (t) => {
  const dir = temporaryDirectory(t);
  writeConfig(dir, {
    'builds/arena.schem': schematic([layer(0, 'stone')]),
    'builds/lobby/level.dat': '',
    'builds/lobby/paper-world.yml': '',
    'builds/lobby/stats/someone.json': '{}',
  });
  assert.match(runVestibule('check', '--dir', dir).output, /^No faults/);
  assert.equal(preview(t, path(dir, 'config/builds/arena.schem')).status, 0);
});
