import assert from 'node:assert/strict';
import { encodeNbt } from '../protocol/codec.js';
import { bare } from '../protocol/game-data.js';
import { originalTag, toNbt } from '../protocol/nbt.js';
import { matches } from '../waiting.js';

/** The button whose label is `label`, or else the first that contains or matches it. */
export function findButton({ title, buttons }, label) {
  const button =
    buttons.find((candidate) => candidate.label === label) ??
    buttons.find((candidate) => matches(candidate.label, label));
  assert.ok(
    button,
    `"${title}" has no button ${label}, only ${buttons.map((b) => `"${b.label}"`).join(', ')}`,
  );
  return button;
}

/** The custom_click_action that an action sends, given the `values` that the player entered. */
export function clickPacket(dialog, action, values) {
  const type = bare(action.type);
  if (type === 'custom') return { id: action.id, payload: encodeNbt(originalTag(action, 'payload')) };
  assert.equal(type, 'dynamic/custom', 'Only custom actions can be clicked');

  const unknown = Object.keys(values).filter((key) => !dialog.inputs.some((input) => input.key === key));
  assert.deepEqual(unknown, [], `"${dialog.title}" lacks inputs`);
  const inputs = dialog.inputs.map(({ key, type, initial }) => {
    const value = values[key] ?? initial;
    return [key, type === 'number_range' ? { type: 'float', value } : toNbt(value)];
  });
  const value = { ...originalTag(action, 'additions')?.value, ...Object.fromEntries(inputs) };
  return { id: action.id, payload: encodeNbt({ type: 'compound', value }) };
}
