import assert from 'node:assert/strict';
import { test } from 'node:test';
import { join, startProxy, startRelay } from '../support/index.js';

const [ENGLISH, SPANISH] = ['no server', 'ningún servidor'];

test("each player reads their client's language, or else English", async (t) => {
  const proxy = await startProxy(t);
  const expected = { en_us: ENGLISH, es_es: SPANISH, es_mx: SPANISH, ja_jp: ENGLISH };
  for (const [locale, text] of Object.entries(expected)) {
    const client = await join(t, proxy, { name: locale, locale });
    client.command('play');
    assert.doesNotMatch(await client.untilChat(text), /[&§][0-9a-f]/);
  }
});

test('a change of language takes effect at once', async (t) => {
  const client = await join(t, await startProxy(t));
  client.changeSettings({ locale: 'es_es' });
  client.command('play');
  await client.untilChat(SPANISH);
});

test('the reason for arriving in the hub is in Spanish from the first moment', async (t) => {
  const { backend, proxy } = await startRelay(t);
  await backend.die();
  const client = await join(t, proxy, { locale: 'es_es' });
  await client.untilChat('no responde');
});

test("an owner's text replaces ours, and the rest keep their defaults", async (t) => {
  const config = { 'locales/en/vestibule.toml': { refusal: { 'no-backend': '&#ff8800Nowhere && nothing' } } };
  const client = await join(t, await startProxy(t, { config }));
  client.command('play');
  assert.equal(await client.untilChat('Nowhere'), 'Nowhere & nothing');
  client.command('hub');
  await client.untilChat('already');
});
