import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { atEnd } from './cleanup.js';

const PATH = '/session/minecraft/hasJoined';

/** Starts a loopback stand-in for Mojang's session server. */
export async function startSessionServer(t) {
  const sessionServer = new SessionServer();
  atEnd(t, () => sessionServer.close());
  await sessionServer.listen();
  return sessionServer;
}

class SessionServer {
  /** The whole hasJoined address. */
  url;
  /** The query of each request, with the `status` that it got. */
  requests = [];
  #joined = new Map();
  #script = [];
  #server = createServer((request, response) => this.#answer(request, response));

  async listen() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#server.address().port}${PATH}`;
  }

  /** An account to log in with. The same `uuid` under another name is a rename. */
  account(name, uuid = randomUUID()) {
    const textures = { SKIN: { url: `skin-of-${uuid}` } };
    const skin = Buffer.from(JSON.stringify({ textures })).toString('base64');
    const properties = [{ name: 'textures', value: skin, signature: 'c2lnbmVk' }];
    const account = { name, uuid, properties, join: (serverId) => this.#joined.set(serverId, account) };
    return account;
  }

  /** Scripts the next reply: `{ status, body }`, or `{ fault: 'hang' | 'drop' }`. */
  replyOnce(reply) {
    this.#script.push(reply);
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  #answer(request, response) {
    const url = new URL(request.url, this.url);
    const { status, body, fault } = this.#script.shift() ?? this.#verify(request.method, url);
    this.requests.push({ ...Object.fromEntries(url.searchParams), status });
    if (fault === 'drop') request.socket.destroy();
    else if (fault !== 'hang') response.writeHead(status).end(body);
  }

  #verify(method, { pathname, searchParams }) {
    if (method !== 'GET' || pathname !== PATH) return { status: 404 };
    const account = this.#joined.get(searchParams.get('serverId'));
    if (!account || account.name.toLowerCase() !== searchParams.get('username')?.toLowerCase()) {
      return { status: 204 };
    }
    const { name, uuid, properties } = account;
    return { status: 200, body: JSON.stringify({ id: uuid.replaceAll('-', ''), name, properties }) };
  }
}
