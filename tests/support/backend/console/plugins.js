/** A command in the manner of EssentialsX's. It has the rest of the line, and always claims success. */
const plugin = (name, answer) => (reader) => {
  const rest = reader.match(/^.*/, 'arguments');
  return (source) => {
    source.backend.rcon.pluginCommands.push(`${name} ${rest}`);
    source.print(`${answer(rest)}\n`);
    return 1;
  };
};

/** On Paper these take the place of the game's commands, also after `execute run`. */
export const PLUGIN_COMMANDS = {
  'give ': plugin('give', (rest) => `§cError: §4Unknown item name: ${rest.split(' ')[1]}.`),
  'clear ': plugin('clear', (rest) => `§6Cleared all inventory items from §c${rest.split(' ')[0]}§6.`),
  'item ': plugin('item', () => '§cError: §4Only in-game players can use item.'),
  'kill ': plugin('kill', () => '§cError: §4Player not found.'),
  'eco ': plugin('eco', () => '§aAdded to the account.'),
};
