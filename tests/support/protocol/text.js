import { gameData } from './game-data.js';
import { fromNbt } from './nbt.js';

/** What a player reads in a text component that is still a tag. */
export function readText(tag) {
  return plainText(fromNbt(tag));
}

/** What a player reads in a text component, with the game's own keys in English. */
export function plainText(component) {
  if (typeof component !== 'object') return String(component);
  if (Array.isArray(component)) return component.map(plainText).join('');
  const own = component.translate ? translate(component) : (component.text ?? component.keybind ?? '');
  return own + plainText(component.extra ?? []);
}

function translate({ translate: key, fallback, with: values = [] }) {
  let next = 0;
  return (gameData.language[key] ?? fallback ?? key).replace(/%(?:(\d+)\$)?s/g, (_, position) =>
    plainText(values[position ? position - 1 : next++] ?? ''),
  );
}
