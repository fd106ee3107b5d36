# The globals of plugins and their tests, for selene. Their types are in what `vestibule plugin types` writes.
base: luau
globals:
  expect: { any: true }
  kit: { any: true }
  test: { any: true }
  text: { any: true }
  tr: { any: true }
  vestibule: { any: true }
  world: { any: true }
