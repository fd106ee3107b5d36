// Runs StyLua, with its defaults: `format.cjs --check|--write FILE...`
const { readFileSync, writeFileSync } = require('node:fs');
const { Config, LuaVersion, OutputVerification, formatCode } = require('@johnnymorganz/stylua');

const [mode, ...files] = process.argv.slice(2);
for (const file of files) {
  const config = Config.new();
  config.syntax = LuaVersion.Luau;
  const source = readFileSync(file, 'utf8');
  try {
    const formatted = formatCode(source, config, undefined, OutputVerification.None);
    if (formatted === source) continue;
    if (mode !== '--write') throw 'it is not formatted; run .ci/luau/check --write';
    writeFileSync(file, formatted);
  } catch (cause) {
    console.error(`${file}: ${cause}`);
    process.exitCode = 1;
  }
}
