export function chatRules({ report }) {
  const listed = new Set();
  let nextIndex = 0;
  return {
    login() {
      nextIndex = 0;
    },
    player_info: ({ action, data }) => action.add_player && data.forEach(({ uuid }) => listed.add(uuid)),
    player_remove: ({ players }) => players.forEach((uuid) => listed.delete(uuid)),
    player_chat({ globalIndex, senderUuid }) {
      if (globalIndex !== nextIndex) report('chat-index', `expected ${nextIndex}, found ${globalIndex}`);
      if (!listed.has(senderUuid)) report('chat-sender', senderUuid);
      nextIndex = globalIndex + 1;
    },
  };
}
