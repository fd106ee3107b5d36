#!/usr/bin/env node
// Writes the game data that Vestibule compiles in. With --check, only reports stale files.
// Needs the packages of tests/ to be installed.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { catalog } from './catalog.mjs'
import { ids } from './ids.mjs'
import { registries, tags } from './registries.mjs'
import { root } from './sources.mjs'

const outputs = {
  'proxy/wire/src/generated/id.rs': Buffer.from(ids()),
  'proxy/wire/src/generated/registries.bin': registries(),
  'proxy/wire/src/generated/tags.bin': tags()
}
for (const [name, source] of Object.entries(catalog())) {
  outputs[`proxy/api/src/catalog/generated/${name}.rs`] = Buffer.from(source)
}

for (const [name, bytes] of Object.entries(outputs)) {
  const path = join(root, name)
  if (existsSync(path) && readFileSync(path).equals(bytes)) continue
  if (process.argv.includes('--check')) {
    console.error(`${name} is stale: run node proxy/wire/generate/generate.mjs`)
    process.exitCode = 1
  } else {
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, bytes)
    console.log(`wrote ${name}`)
  }
}
