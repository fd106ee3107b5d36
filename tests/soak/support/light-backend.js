// A backend for the soak, as a process of its own so that it can be killed. Its argument is the port.
import { randomBytes } from 'node:crypto';
import { createServer } from 'node:net';
import { loginPacket } from '../../support/backend/world.js';
import { encode } from '../../support/protocol/codec.js';
import { CORE_PACK } from '../../support/protocol/game-data.js';
import { offlineUuid } from '../../support/protocol/identity.js';
import { LightPeer } from './light-peer.js';

const THRESHOLD = 256;
const KEEP_ALIVE_SECONDS = 10;
const NOISE = encode('play', 'toClient', 'custom_payload', {
  channel: 'soak:noise',
  data: randomBytes(8192),
});

/** Sends each player 8 KiB a second, and after the command `flood` as much as the proxy takes. */
class Session extends LightPeer {
  #noise;
  #seconds = 0;

  constructor(socket) {
    super(socket, { isServer: true });
    const ticker = setInterval(() => this.#tick(), 1000);
    socket.on('close', () => clearInterval(ticker));
  }

  on = {
    handshaking: { set_protocol: () => (this.phase = 'login') },
    login: {
      login_start: (packet) => {
        const { username } = this.read(packet);
        this.send('compress', { threshold: THRESHOLD });
        this.framing.threshold = THRESHOLD;
        this.send('success', { uuid: offlineUuid(username), username, properties: [] });
      },
      login_acknowledged: () => {
        this.phase = 'configuration';
        this.send('select_known_packs', { packs: [CORE_PACK] });
      },
    },
    configuration: {
      select_known_packs: () => this.send('finish_configuration'),
      finish_configuration: () => {
        this.phase = 'play';
        this.send('login', { ...loginPacket(1), dimensionCodec: undefined });
        this.#noise = this.framing.wrap(NOISE);
      },
    },
    play: { chat_command: (packet) => this.read(packet).command === 'flood' && this.#flood() },
  };

  #tick() {
    if (!this.#noise) return;
    this.socket.write(this.#noise);
    if (++this.#seconds % KEEP_ALIVE_SECONDS === 0) this.send('keep_alive', { keepAliveId: 1n });
  }

  #flood() {
    while (this.socket.write(this.#noise));
    this.socket.once('drain', () => this.#flood());
  }
}

const server = createServer((socket) => new Session(socket));
server.listen(Number(process.argv[2]), '127.0.0.1', () => process.send(server.address().port));
process.on('disconnect', () => process.exit());
