import assert from 'node:assert/strict';
import { test } from 'node:test';
import { join, ping, startProxy } from '../support/index.js';
import { fromNbt } from '../support/protocol/nbt.js';
import { plainText } from '../support/protocol/text.js';
import { order } from '../support/staff.js';

/** The component that a client is sent for `markup`. */
async function shown(t, markup) {
  const config = { 'locales/en/vestibule.toml': { refusal: { 'no-backend': `${markup}<reset>END` } } };
  const client = await join(t, await startProxy(t, { config }));
  client.command('play');
  await client.untilChat('END');
  const components = client.packets('system_chat').map(({ content }) => fromNbt(content));
  return components.find((component) => plainText(component).endsWith('END'));
}

test('a gradient covers a placeholder, under one hover and one click', async (t) => {
  const events = "<hover:show_text:'<red>For %vestibule_player%'><click:run_command:/hub %vestibule_player%>";
  const [link] = (await shown(t, `${events}<gradient:#000000:#000004>@%vestibule_player%`)).extra;
  assert.deepEqual(
    link.extra.map(({ text, color }) => text + color),
    ['@#000000', 'A#000001', 'l#000002', 'e#000003', 'x#000004'],
  );
  assert.deepEqual(link.hover_event.value.extra, [{ text: 'For Alex', color: '#ff5555' }]);
  assert.deepEqual(link.click_event, { action: 'run_command', command: '/hub %vestibule_player%' });
});

test('a click that would disconnect a client is mended or left out', async (t) => {
  const clicks = [
    'open_url:https://a.example/a b|5%',
    'open_url:file:///a',
    'run_command:/a\n/b',
    'suggest_command:/msg ',
    'copy_to_clipboard:§',
  ];
  const { extra } = await shown(t, clicks.map((click) => `<click:${click}>x</click>`).join(''));
  assert.deepEqual(
    extra.slice(0, -1).map((span) => span.click_event),
    [
      { action: 'open_url', url: 'https://a.example/a%20b%7C5%25' },
      undefined,
      undefined,
      { action: 'suggest_command', command: '/msg ' },
      { action: 'copy_to_clipboard', value: '§' },
    ],
  );
});

test("other plugins' colours and MiniMessage's tags reach the client as the game's own fields", async (t) => {
  const id = '00000001-0000-0002-0000-0003ffffffff';
  const orange = { text: 'x', color: '#ff8800' };
  const hover = (event) => ({ text: 'x', hover_event: event });
  const expected = {
    '&x&f&f&8&8&0&0x': orange,
    '§x§f§f§8§8§0§0x': orange,
    '{#ff8800}x': orange,
    '<gradient:#000000:#000008:0.5>x': { text: 'x', color: '#000004' },
    '<transition:#000000:#000008:0.25>x': { text: 'x', color: '#000002' },
    '<rainbow:!5>x': { text: 'x', color: '#00ffff' },
    '<key:key.jump/>': { keybind: 'key.jump' },
    "<lang_or:a.b:'%s!':'%vestibule_player%'>": {
      translate: 'a.b',
      fallback: '%s!',
      with: [{ text: '', extra: [{ text: 'Alex' }] }],
    },
    '<lang:block.minecraft.stone>': { translate: 'block.minecraft.stone' },
    '<shadow:#ff8800>x': { text: 'x', shadow_color: 0x3fff8800 },
    '<shadow:#000001ff>x': { text: 'x', shadow_color: 0xff000001 | 0 },
    '<!shadow>x': { text: 'x', shadow_color: 0 },
    '<font:Pack:big>x': { text: 'x', font: 'pack:big' },
    '<insert:@%vestibule_player%>x': { text: 'x', insertion: '@Alex' },
    '<sprite:"minecraft:items":item/apple>': { atlas: 'minecraft:items', sprite: 'item/apple' },
    '<head:%vestibule_player%:false>': { player: { name: 'Alex' }, hat: 0 },
    [`<head:${id}>`]: { player: { id: [1, 2, 3, -1] }, hat: 1 },
    '<hover:show_item:minecraft:ender_pearl:64>x': hover({
      action: 'show_item',
      id: 'ender_pearl',
      count: 16,
    }),
    [`<hover:show_entity:pig:${id}>x`]: hover({ action: 'show_entity', id: 'pig', uuid: id }),
    '<click:open_url:a.example>x': {
      text: 'x',
      click_event: { action: 'open_url', url: 'https://a.example' },
    },
  };
  const { extra } = await shown(t, Object.keys(expected).join('<reset><insert:.>.<reset>'));
  assert.deepEqual(extra.filter(({ text }) => text !== '.').slice(0, -1), Object.values(expected));
});

test('a tag that would disconnect a client is shown as it stands, or with what the client has', async (t) => {
  const tags =
    "<font:a b><sprite:a?><sprite:'..:a'><key:><hover:show_item:ruby><hover:show_item:air><head:a b>";
  assert.equal(plainText(await shown(t, tags)), `${tags}END`);
  const newer = '<hover:show_item:sulfur>x<head:%no_such_placeholder%>';
  assert.equal((await shown(t, newer)).extra[0].hover_event.action, 'show_item');
});

test('hovers are cut before the text is', async (t) => {
  const { extra } = await shown(t, `<hover:show_text:'<rainbow>${'h'.repeat(5000)}'>a</hover>b`.repeat(20));
  assert.equal(plainText(extra), `${'ab'.repeat(20)}END`);
  assert.ok(extra.flatMap((span) => span.hover_event?.value.extra ?? []).length < 1024);
});

test('what a player types is not markup', async (t) => {
  const client = await join(t, await startProxy(t));
  const typed = '<click:run_command:/stop><red>&chi %vestibule_player%';
  client.chat(typed);
  assert.equal(await client.untilChat('hi'), `<Alex> ${typed}`);
});

test('the server list takes a gradient, and loses one that is too long for it', async (t) => {
  const listed = async (motd) =>
    (await ping(await startProxy(t, { config: { 'vestibule.toml': { motd } } }))).description;
  const colours = (await listed('<gradient:red:blue>ab')).extra.map(({ color }) => color);
  assert.deepEqual(colours, ['#ff5555', '#5555ff']);
  assert.match(await listed(`<b><rainbow>${'a'.repeat(1000)}`), /^a+$/);
});

test("a line of chat and an announcement have the speaker's placeholders", async (t) => {
  const config = {
    'locales/en/vestibule.toml': {
      chat: { format: '[%ranks_rank%] <click:suggest_command:/msg {name} >{name}</click>: {message}' },
      staff: { broadcast: '[%ranks_rank%] {message}' },
    },
    'modules/ranks.toml': `
      variables.rank = { type = "text", default = "Guest" }
      commands.rise.do = [{ set = { rank = "'&cVIP'" } }, { to = "everyone", message = "{player} is %ranks_rank%" }]`,
  };
  const proxy = await startProxy(t, { config });
  const [alex, sam] = [await join(t, proxy), await join(t, proxy, { name: 'Sam' })];
  alex.command('rise');
  assert.equal(await sam.untilChat('Alex is'), 'Alex is &cVIP');
  alex.chat('hello');
  assert.equal(await sam.untilChat('hello'), '[&cVIP] Alex: hello');
  assert.match(JSON.stringify(sam.packets('system_chat')), /"\/msg Alex "/);
  sam.chat('welcome');
  assert.equal(await alex.untilChat('welcome'), '[Guest] Sam: welcome');
  order(proxy, 'permissions Alex join admin');
  alex.command('v broadcast news');
  assert.equal(await sam.untilChat('news'), '[&cVIP] news');
});
