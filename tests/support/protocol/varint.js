/** Reads a VarInt; undefined if the buffer ends inside it. */
export function readVarInt(buffer, offset = 0) {
  let value = 0;
  for (let size = 0; size < 5; size++) {
    if (offset + size >= buffer.length) return undefined;
    value |= (buffer[offset + size] & 0x7f) << (7 * size);
    if (buffer[offset + size] < 0x80) return { value, size: size + 1 };
  }
  throw new Error('a VarInt is longer than five bytes');
}

export function varInt(value) {
  const bytes = [];
  for (; value >>> 7; value >>>= 7) bytes.push((value & 0x7f) | 0x80);
  return Buffer.from([...bytes, value]);
}
