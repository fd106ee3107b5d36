// Just enough of PNG to make icons, and to look at those that the proxy makes.
import { crc32, deflateSync, inflateSync } from 'node:zlib';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const AFTER_HEADER = 33;
const [PALETTE, RGBA] = [3, 6];

function word(number) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(number);
  return bytes;
}

function chunk(name, ...data) {
  const body = Buffer.concat([Buffer.from(name), ...data]);
  return Buffer.concat([word(body.length - 4), body, word(crc32(body))]);
}

const header = (width, height) =>
  Buffer.concat([SIGNATURE, chunk('IHDR', word(width), word(height), Buffer.of(8, RGBA, 0, 0, 0))]);

/** `colourAt(x, y)` gives `[r, g, b, a]`. */
export function encodePng(width, height, colourAt, comment = '') {
  const row = (y) => Buffer.from([0, ...Array.from({ length: width }, (_, x) => colourAt(x, y)).flat()]);
  const pixels = deflateSync(Buffer.concat(Array.from({ length: height }, (_, y) => row(y))));
  const text = chunk('tEXt', Buffer.from(`Comment\0${comment}`));
  return Buffer.concat([header(width, height), text, chunk('IDAT', pixels), chunk('IEND')]);
}

/** The same picture, with a header that claims another size. */
export function withSize(png, width, height) {
  return Buffer.concat([header(width, height), png.subarray(AFTER_HEADER)]);
}

/** Reads a picture with a palette, whose rows an encoder leaves unfiltered. */
export function decodePng(png) {
  const chunks = {};
  for (let at = SIGNATURE.length; at < png.length; at += png.readUInt32BE(at) + 12) {
    chunks[png.toString('latin1', at + 4, at + 8)] = png.subarray(at + 8, at + 8 + png.readUInt32BE(at));
  }
  const [width, height] = [0, 4].map((at) => chunks.IHDR.readUInt32BE(at));
  const [depth, kind] = chunks.IHDR.subarray(8);
  if (kind !== PALETTE) throw new Error(`Expected a palette, found colour type ${kind}`);
  const rows = inflateSync(chunks.IDAT);
  const at = (x, y) => {
    const row = rows.subarray((y * rows.length) / height);
    if (row[0] !== 0) throw new Error(`Row ${y} is filtered`);
    const index = (row[1 + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) % 8))) & (2 ** depth - 1);
    return [...chunks.PLTE.subarray(index * 3, index * 3 + 3), chunks.tRNS?.[index] ?? 255];
  };
  return { width, height, at };
}
