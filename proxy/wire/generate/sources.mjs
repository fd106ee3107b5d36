// The packages that the data comes from: minecraft-data, and azalea for tags and packet ids.

import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('../../..', import.meta.url))
export const game = createRequire(join(root, 'tests/package.json'))('minecraft-data')('26.1')

const crates = cargoPackages()
const builtin = crateSource('azalea-registry', 'builtin.rs')

/** The entries of one of azalea's registry enums, in network order. */
export function entries (type) {
  const body = builtin.match(new RegExp(`^enum ${type} \\{([^}]*)\\}`, 'm'))[1]
  return [...body.matchAll(/(\w+) =>\s+"([^"]+)"/g)].map(([, variant, name], id) => ({ variant, name, id }))
}

/** Tag name to member entries, for one of azalea's tag files. */
export function tagsOf (file, type) {
  const byVariant = new Map(entries(type).map(entry => [entry.variant, entry]))
  const source = crateSource('azalea-registry', `tags/${file}.rs`)
  return new Map([...source.matchAll(/pub static (\w+):[^;]*?vec!\[([^\]]*)\]/g)].map(([, constant, members]) => [
    // The constants have lost the slash of the two tag folders.
    constant.toLowerCase().replace(/^(mineable|enchantable)_/, '$1/'),
    [...new Set(members.match(/(?<=::)\w+/g))].map(variant => byVariant.get(variant))
  ]))
}

export function crateSource (name, file) {
  const manifest = crates.find(crate => crate.name === name).manifest_path
  return readFileSync(join(dirname(manifest), 'src', file), 'utf8')
}

function cargoPackages () {
  const host = execFileSync('rustc', ['--print', 'host-tuple'], { cwd: root }).toString().trim()
  const metadata = execFileSync('cargo', ['metadata', '--format-version=1', `--filter-platform=${host}`], {
    cwd: root,
    maxBuffer: 1 << 28
  })
  return JSON.parse(metadata).packages
}
