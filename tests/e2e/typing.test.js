import assert from 'node:assert/strict';
import { test } from 'node:test';
import { money } from '../support/games/money.js';
import { join, startProxy } from '../support/index.js';
import { ask, order, refusal } from '../support/staff.js';

const ECHO = `
[commands.echo]
arguments = [{ name = "n", type = "decimal" }]
do = [{ message = "Got {n}." }]

[commands.form]
do = [{ dialog = "form" }]

[dialogs.form]
title = "Form"
inputs = [{ name = "n", type = "integer" }]
buttons = [{ label = "Send", do = [{ if = "{n} >= 1.5k", message = "Got {n}." }] }]
`;

test('amounts and times are read as people type them', async (t) => {
  const proxy = await startProxy(t, { config: { 'modules/echo.toml': ECHO } });
  const [alex, sam] = [await join(t, proxy), await join(t, proxy, { name: 'Sam', locale: 'es_es' })];

  await t.test('a sign adds or takes, for each number that staff set', async () => {
    const admin = (words) => order(proxy, `pickaxe admin ${words}`);
    assert.match(admin('balance Alex money $48,766'), /\$48,766/);
    assert.match(admin('balance Alex money +100'), /\$48,866/);
    assert.match(admin('balance Alex money -1.5k'), /\$47,366/);
    assert.match(refusal(proxy, 'pickaxe admin balance Alex money -1M'), /cannot go below 0/);
    assert.match(admin('level Alex +4'), /level 5/);
    assert.match(admin('level Alex -1'), /level 4/);
    admin('enchant Alex efficiency 3');
    assert.match(admin('enchant Alex efficiency +2'), /Efficiency 5/);
    assert.equal(await money(alex), 47_366);
  });

  await t.test('a payment is typed as each player is shown it', async () => {
    await ask(alex, 'pay Sam 2,500', /\$2,500/);
    await ask(alex, 'pay Sam 2.500', 'could be read in two ways. Write 2500 or 2.5.');
    await ask(sam, 'pay Alex $1.250', /\$1\.250/);
    assert.equal(await money(alex, 'Sam'), 1250);
    order(proxy, 'pickaxe admin balance Sam tokens +5');
    await ask(sam, 'pay Alex 5 Fichas', /Has pagado 5 fichas/);
  });

  await t.test('a decimal, in a command and in a dialog', async () => {
    await ask(alex, 'echo 25,000', 'Got 25000.');
    await ask(alex, 'echo 1,5', 'Got 1.5.');
    await ask(sam, 'echo 2,125', 'Got 2,125.');
    await ask(sam, 'echo 25,000', 'Escribe 25000 o 25.');
    for (const [n, reply] of [
      ['2m', 'Got 2000000.'],
      ['lots', 'is not a whole number'],
    ]) {
      alex.command('form');
      await alex.untilDialog('Form');
      alex.clickDialog('Send', { n });
      await alex.untilChat(reply);
    }
  });

  await t.test('a ban lasts as long as was typed, or is refused', () => {
    const hours = (terms) => {
      const [, end] = /until (.*) UTC/.exec(order(proxy, `ban Pest ${terms}`));
      return Math.round((Date.parse(`${end}Z`) - Date.now()) / 3_600_000);
    };
    assert.deepEqual(['1d 12h lava', '7D', '7 days', '2mo'].map(hours), [36, 168, 168, 1440]);
    assert.deepEqual(['1 day and 12 hours lava', '7d 2 year old account'].map(hours), [36, 168]);
    assert.match(order(proxy, 'mute Pest 1d12h lava'), /UTC: lava/);
    assert.match(order(proxy, 'ban Pest perm lava'), /with no end: lava/);
    assert.match(
      order(proxy, 'ban Pest until 2130-01-31 18:00 UTC: lava'),
      /until 2130-01-31 18:00 UTC: lava/,
    );
    assert.match(refusal(proxy, 'ban Hal griefing 7d'), /“7d” looks like a time/);
    assert.match(refusal(proxy, 'ban Hal "1d 12h" lava'), /“1d 12h” looks like a time/);
    assert.match(refusal(proxy, 'ban Hal one week lava'), /“one week” looks like a time.*in figures/);
    assert.match(refusal(proxy, 'ban Hal 1M'), /minutes or months/);
    assert.doesNotMatch(order(proxy, 'bans'), /Hal/);
  });
});
