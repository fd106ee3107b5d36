import { fork } from 'node:child_process';
import { once } from 'node:events';
import { atEnd } from '../../support/cleanup.js';

/** Starts light-backend.js. It can be killed, and started again on the same port. */
export async function startLightBackend(t) {
  let [child, port] = [undefined, 0];
  const start = async () => {
    child = fork(new URL('light-backend.js', import.meta.url), [port]);
    [port] = await once(child, 'message', { signal: AbortSignal.timeout(30_000) });
  };
  const kill = () => child.kill('SIGKILL') && once(child, 'exit');
  atEnd(t, kill);
  await start();
  return { address: `127.0.0.1:${port}`, start, kill };
}
