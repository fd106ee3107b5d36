import { bare } from '../protocol/game-data.js';
import { plainText } from '../protocol/text.js';

/** A dialog as `{ type, title, body, inputs, buttons, escape, raw }`. */
export function readDialog(raw) {
  const buttons = [raw.action, raw.yes, raw.no, ...(raw.actions ?? []), raw.exit_action];
  return {
    type: bare(raw.type),
    title: plainText(raw.title),
    body: [raw.body ?? []].flat().map(readBody),
    inputs: (raw.inputs ?? []).map(readInput),
    buttons: buttons.filter(Boolean).map(({ label, tooltip, action }) => ({
      label: plainText(label),
      tooltip: tooltip && plainText(tooltip),
      action,
    })),
    /** The action that Escape runs. */
    escape: (raw.action ?? raw.no ?? raw.exit_action)?.action,
    raw,
  };
}

function readBody({ contents, description = '' }) {
  return plainText(contents ?? description.contents ?? description);
}

function readInput(input) {
  const type = bare(input.type);
  const options = input.options?.map((option) => ({
    id: option.id ?? option,
    label: plainText(option.display ?? option.id ?? option),
  }));
  const initial = {
    text: () => input.initial ?? '',
    boolean: () => Boolean(input.initial),
    single_option: () => (input.options.find((option) => option.initial) ?? options[0]).id,
    number_range: () => input.initial ?? (input.start + input.end) / 2,
  }[type]();
  return { key: input.key, type, label: plainText(input.label), initial, options };
}
