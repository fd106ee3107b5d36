// The strict client has checked the registries by the time that it is in a world; these add what it cannot know.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HUB, OVERWORLD, join, startProxy, startRelay } from '../support/index.js';
import { gameData } from '../support/protocol/game-data.js';

const entriesOf = ({ registries }) => registries.names.flatMap((name) => registries.entries(name));
const namesOf = ({ registries }) =>
  registries.names.map((name) => [name, registries.entries(name).map((entry) => entry.name)]);

test('each 26.1 release is offered its own pack, and is then spared the data', async (t) => {
  const proxy = await startProxy(t);
  for (const [index, version] of ['26.1', '26.1.1', '26.1.2'].entries()) {
    const { view } = await join(t, proxy, { name: `Release${index}`, version });
    assert.ok(
      view.registries.entries('damage_type').every(({ fromPack }) => fromPack),
      version,
    );
  }
});

test('without the pack, the same entries come in the same order, with the same values', async (t) => {
  const proxy = await startProxy(t);
  const { view: packed } = await join(t, proxy);
  const { view: full } = await join(t, proxy, { name: 'Sam', knownPack: false });
  assert.deepEqual(namesOf(full), namesOf(packed));
  assert.deepEqual(
    entriesOf(full).filter(({ fromPack }) => fromPack),
    [],
  );
  assert.deepEqual(
    entriesOf(full).map(({ value }) => value),
    entriesOf(packed).map(({ value }) => value),
  );
});

test('the tags that digging, climbing and swimming need have their members', async (t) => {
  const { registries } = (await join(t, await startProxy(t))).view;
  const has = (tag, block) => registries.tag('block', tag)?.includes(gameData.blocksByName[block].id);
  assert.ok(has('mineable/pickaxe', 'stone') && has('mineable/pickaxe', 'diamond_ore'));
  assert.ok(has('incorrect_for_wooden_tool', 'diamond_ore') && has('climbable', 'ladder'));
  assert.deepEqual(
    [registries.tag('fluid', 'water')?.length, registries.tag('fluid', 'lava')?.length],
    [2, 2],
  );
});

for (const knownPack of [true, false]) {
  test(`the backend's registries come back after the hub's, ${knownPack ? 'with' : 'without'} the pack`, async (t) => {
    const { proxy } = await startRelay(t);
    const client = await join(t, proxy, { knownPack });
    const before = namesOf(client.view);
    assert.ok(entriesOf(client.view).every(({ fromPack }) => fromPack === knownPack));

    client.command('hub');
    await client.untilIn(HUB);
    assert.notDeepEqual(namesOf(client.view), before);
    client.command('play');
    await client.untilIn(OVERWORLD);
    assert.deepEqual(namesOf(client.view), before);
  });
}
