import { createHash } from 'node:crypto';

/** The UUID that an offline-mode server derives from a name. */
export function offlineUuid(name) {
  const bytes = createHash('md5').update(`OfflinePlayer:${name}`).digest();
  bytes[6] = (bytes[6] & 0x0f) | 0x30;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return bytes.toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** The `serverId` that both sides give the session server: a SHA-1, printed as a signed number. */
export function serverIdHash(...parts) {
  const digest = parts.reduce((hash, part) => hash.update(part), createHash('sha1')).digest('hex');
  return BigInt.asIntN(160, BigInt(`0x${digest}`)).toString(16);
}
