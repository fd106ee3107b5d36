// What the game's client answers by itself during login and configuration.
import { constants, createPublicKey, publicEncrypt, randomBytes } from 'node:crypto';
import { CORE_PACK } from '../protocol/game-data.js';
import { serverIdHash } from '../protocol/identity.js';

/** `account` comes from the stand-in session server; without one, the client has told nobody that it joins. */
export function answerLogin(connection, { account, locale, viewDistance, tamper }) {
  connection.on('encryption_begin', ({ serverId, publicKey, verifyToken, shouldAuthenticate }) => {
    const secret = randomBytes(16);
    const key = createPublicKey({ key: publicKey, format: 'der', type: 'spki' });
    const seal = (bytes) => publicEncrypt({ key, padding: constants.RSA_PKCS1_PADDING }, bytes);
    if (shouldAuthenticate) account?.join(serverIdHash(serverId, secret, publicKey));
    const token = tamper === 'verify-token' ? verifyToken.map((byte) => ~byte) : verifyToken;
    connection.write('encryption_begin', { sharedSecret: seal(secret), verifyToken: seal(token) });
    connection.setEncryption(secret);
  });
  connection.on('login_plugin_request', ({ messageId }) =>
    connection.write('login_plugin_response', { messageId }),
  );
  connection.on('success', () => {
    connection.write('login_acknowledged');
    // These two are sent once, and not again in a reconfiguration.
    connection.write('custom_payload', { channel: 'minecraft:brand', data: Buffer.from('\x07vanilla') });
    connection.write('settings', clientInformation({ locale, viewDistance }));
  });
}

/** The client has the core pack of its own `version`, and echoes it if `knownPack` lets it. */
export function answerConfiguration(connection, { knownPack, version }) {
  const isOwn = (pack) =>
    pack.namespace === CORE_PACK.namespace && pack.id === CORE_PACK.id && pack.version === version;
  connection.on('select_known_packs', ({ packs }) => {
    connection.write('select_known_packs', { packs: knownPack ? packs.filter(isOwn) : [] });
  });
  connection.on('code_of_conduct', () => connection.write('accept_code_of_conduct'));
  connection.on('finish_configuration', () => connection.write('finish_configuration'));
  connection.on('start_configuration', () => connection.write('configuration_acknowledged'));
}

export function clientInformation({ locale, viewDistance }) {
  return {
    locale,
    viewDistance,
    chatFlags: 0,
    chatColors: true,
    skinParts: 0x7f,
    mainHand: 1,
    enableTextFiltering: false,
    enableServerListing: true,
    particleStatus: 'all',
  };
}
