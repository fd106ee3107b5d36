// Velocity's modern forwarding, from the side of the server that asks.
import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { readVarInt } from '../protocol/varint.js';

const SIGNATURE_BYTES = 32;

export const FORWARDING_REQUEST = { messageId: 7, channel: 'velocity:player_info', data: Buffer.of(4) };

/** Who the proxy says that the player is; undefined if it did not sign with `secret`. */
export function readForwarding(data, secret) {
  let rest = data.subarray(SIGNATURE_BYTES);
  const signature = createHmac('sha256', secret).update(rest).digest();
  if (!signature.equals(data.subarray(0, SIGNATURE_BYTES))) return undefined;

  const take = (length) => {
    const taken = rest.subarray(0, length);
    rest = rest.subarray(length);
    return taken;
  };
  const number = () => readVarInt(take(readVarInt(rest).size)).value;
  const string = () => String(take(number()));
  const property = () => ({ name: string(), value: string(), signature: number() ? string() : undefined });
  const player = {
    version: number(),
    address: string(),
    uuid: take(16)
      .toString('hex')
      .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
    name: string(),
    properties: Array.from({ length: number() }, property),
  };
  assert.equal(rest.length, 0, 'Bytes are left over after the forwarded player');
  return player;
}
