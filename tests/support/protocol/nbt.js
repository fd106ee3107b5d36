const originalTags = new WeakMap();

/** Turns a decoded tag into plain values. As in the game's own codecs, number types are not told apart. */
export function fromNbt({ type, value }) {
  switch (type) {
    case 'compound': {
      const object = Object.fromEntries(Object.entries(value).map(([key, tag]) => [key, fromNbt(tag)]));
      originalTags.set(object, value);
      return object;
    }
    case 'list':
      return value.value.map((element) => unwrap(fromNbt({ type: value.type, value: element })));
    case 'long':
      return Number(toBigInt(value));
    default:
      return value;
  }
}

/** The typed tag behind `object[key]`, for an object that `fromNbt` made. */
export function originalTag(object, key) {
  return originalTags.get(object)[key];
}

/** Turns plain values into a tag: booleans are bytes, whole numbers ints, and other numbers floats. */
export function toNbt(value) {
  if (typeof value === 'string') return { type: 'string', value };
  if (typeof value === 'boolean') return { type: 'byte', value: Number(value) };
  if (typeof value === 'number') return { type: Number.isInteger(value) ? 'int' : 'float', value };
  if (Array.isArray(value)) return listOf(value.map(toNbt));
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return { type: 'compound', value: Object.fromEntries(fields.map(([key, field]) => [key, toNbt(field)])) };
}

/** minecraft-protocol reads a long as its two halves. */
export function toBigInt([high, low]) {
  return (BigInt(high) << 32n) | BigInt(low >>> 0);
}

// A list of mixed types travels as compounds, with each other value under the empty key.
function listOf(tags) {
  const type = tags[0]?.type ?? 'end';
  if (tags.every((tag) => tag.type === type)) {
    return { type: 'list', value: { type, value: tags.map((tag) => tag.value) } };
  }
  return listOf(
    tags.map((tag) => (tag.type === 'compound' ? tag : { type: 'compound', value: { '': tag } })),
  );
}

function unwrap(element) {
  return element[''] !== undefined && Object.keys(element).length === 1 ? element[''] : element;
}
