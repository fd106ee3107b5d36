import { bare, words } from '../protocol/game-data.js';
import { dialog } from './dialog-shape.js';
import {
  all,
  boolean,
  dispatch,
  either,
  identifier,
  isCompound,
  list,
  matching,
  number,
  oneOf,
  record,
  string,
} from './schema.js';

const COLOURS = words(`
  black dark_blue dark_green dark_aqua dark_red dark_purple gold gray dark_gray blue green aqua red
  light_purple yellow white
`);
const CONTENT_KEYS = words('text translate keybind score selector nbt sprite player');

// java.net.URI takes these, escapes, and whatever is beyond ASCII and not a space or a control.
const IN_ADDRESS = String.raw`(?:[\w\-.!~*'();/?:@&=+$,]|%[0-9a-f]{2}|[^\0-\x7f\p{Z}\p{Cc}])`;
const ADDRESS = new RegExp(`^https?://${IN_ADDRESS}+(?:#${IN_ADDRESS}*)?$`, 'iu');

export const ofLength = (length, element) =>
  all(list(element), (value) => (value.length === length ? undefined : `: expected ${length} values`));
const uuidNumbers = ofLength(4, number());
const uuidText = matching(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i, 'a UUID');
const playerName = matching(/^[!-~]{0,16}$/, "a player's name");
const upTo = (length) => matching(new RegExp(`^.{0,${length}}$`, 's'), `at most ${length} characters`);
const property = record({ name: upTo(64), value: upTo(32767), 'signature?': upTo(1024) });
/** A skin, or whose it is. */
export const profile = either(
  playerName,
  record({ 'name?': playerName, 'id?': uuidNumbers, 'properties?': list(property), 'texture?': identifier }),
);
const entityKind = all(identifier, (id, game) =>
  game.data.entitiesByName[bare(id)] ? undefined : `: ${id} is not an entity`,
);

export function text(value, game) {
  if (typeof value === 'string') return undefined;
  if (Array.isArray(value)) return list(text, { nonEmpty: true })(value, game);
  return record(
    {
      'text?': string,
      'translate?': string,
      'fallback?': string,
      'keybind?': string,
      'atlas?': identifier,
      'sprite?': identifier,
      'player?': profile,
      'hat?': boolean,
      'shadow_color?': either(number(-(2 ** 31), 2 ** 31 - 1), ofLength(4, number())),
      'with?': list(either(boolean, text)),
      'extra?': list(text, { nonEmpty: true }),
      'color?': either(matching(/^#[0-9a-f]{1,6}$/i, 'a hex colour'), oneOf(...COLOURS)),
      'bold?': boolean,
      'italic?': boolean,
      'underlined?': boolean,
      'strikethrough?': boolean,
      'obfuscated?': boolean,
      'font?': identifier,
      'insertion?': string,
      'click_event?': dispatch('action', clickActions()),
      'hover_event?': dispatch('action', {
        show_text: record({ value: text }),
        show_item: itemStack,
        show_entity: record({ id: entityKind, uuid: either(uuidText, uuidNumbers), 'name?': text }),
      }),
    },
    (component) => !CONTENT_KEYS.some((key) => key in component) && 'no text, translate or other content',
  )(value, game);
}

/** What a click on text or on a dialog's button can do. */
export function clickActions() {
  const command = matching(/^[^§\p{Cc}]*$/u, 'a command without § or control characters');
  return {
    open_url: record({ url: matching(ADDRESS, 'an http or https address that Java can parse') }),
    run_command: record({ command }),
    suggest_command: record({ command }),
    change_page: record({ page: number(1) }),
    copy_to_clipboard: record({ value: string }),
    show_dialog: record({ dialog: either(identifier, dialog) }),
    custom: record({ id: identifier }),
  };
}

export function itemStack(value, game) {
  const item = all(identifier, (id) =>
    bare(id) !== 'air' && game.data.itemsByName[bare(id)] ? undefined : `: ${id} is not an item`,
  );
  if (!isCompound(value)) return item(value, game);
  const components = record({
    'minecraft:custom_name?': text,
    'minecraft:item_name?': text,
    'minecraft:lore?': list(text),
  });
  return record({ id: item, 'count?': number(1, 99), 'components?': components })(value, game);
}
