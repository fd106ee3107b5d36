export { startBackend } from './backend/backend.js';
export { joinBot } from './client/bot.js';
export { ping } from './client/status.js';
export { connect, join } from './client/strict-client.js';
export { offlineUuid } from './protocol/identity.js';
export { awaitVestibule, runVestibule, startProxy, temporaryDirectory, writeConfig } from './proxy.js';
export {
  HUB,
  OVERWORLD,
  WAITING_ROOM,
  startRelay,
  startRelayToAnyBackend,
  startRelayWithRcon,
} from './relay.js';
export { startSessionServer } from './session-server.js';
export { until } from './waiting.js';
