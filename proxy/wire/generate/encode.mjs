// The protocol's primitive encodings, as buffers.

const TAG_IDS = ['end', 'byte', 'short', 'int', 'long', 'float', 'double', 'byteArray', 'string', 'list', 'compound', 'intArray']

export function list (items, encode) {
  return Buffer.concat([varint(items.length), ...items.flatMap(encode)])
}

export function string (text) {
  return prefixed(Buffer.from(text))
}

export function prefixed (bytes) {
  return Buffer.concat([varint(bytes.length), bytes])
}

export function varint (value) {
  const bytes = []
  for (; value > 0x7f; value >>>= 7) bytes.push(value & 0x7f | 0x80)
  return Buffer.from([...bytes, value])
}

/** Nameless NBT, from the `{ type, value }` form that minecraft-data stores. */
export function nbt ({ type, value }) {
  return Buffer.concat([tagId(type), payload(type, value)])
}

function payload (type, value) {
  switch (type) {
    case 'byte': return number('Int8', 1, value)
    case 'short': return number('Int16BE', 2, value)
    case 'int': return number('Int32BE', 4, value)
    case 'long': return Buffer.concat(value.map(half => payload('int', half)))
    case 'float': return number('FloatBE', 4, value)
    case 'double': return number('DoubleBE', 8, value)
    case 'string': return Buffer.concat([payload('short', Buffer.byteLength(value)), Buffer.from(value)])
    case 'intArray': return sequence('int', value)
    case 'list': return Buffer.concat([tagId(value.type), sequence(value.type, value.value)])
    case 'compound': return Buffer.concat([...Object.entries(value).flatMap(field), tagId('end')])
    default: throw new Error(`cannot encode an NBT ${type}`)
  }
}

function field ([name, { type, value }]) {
  return [tagId(type), payload('string', name), payload(type, value)]
}

function sequence (type, items) {
  return Buffer.concat([payload('int', items.length), ...items.map(item => payload(type, item))])
}

function tagId (type) {
  return Buffer.of(TAG_IDS.indexOf(type))
}

function number (format, size, value) {
  const bytes = Buffer.alloc(size)
  bytes[`write${format}`](value)
  return bytes
}
