"""The collision shape of every block state, as Rust source for vestibule-model."""

import struct

from crate_tables import Block, Tables

COLLISION_SHAPE = 4
EMPTY, FULL_CUBE = 0, 1
UNITS_PER_BLOCK = 32


def items(tables: Tables) -> list[str]:
    """The different shapes, and runs of states whose shapes follow one repeating pattern."""
    bounds = tables.lists("block_state", "block_state_static_bounds_table")
    by_state = tables.lists("block_state", "block_state_static_bounds_map")
    rows = tables.numbers("block_state", "block_state_static_bounds")
    numbers = {EMPTY: 0, FULL_CUBE: 1}
    patterns: dict[tuple[int, ...], str] = {}
    runs: list[tuple[int, str]] = []
    for block, row in zip(tables.blocks(), rows, strict=True):
        shapes = [bounds[it][COLLISION_SHAPE] for it in by_state[row]] or [dynamic_shape(block)]
        pattern = shortest_period([numbers.setdefault(it, len(numbers)) for it in shapes])
        name = patterns.setdefault(pattern, f"P{len(patterns)}")
        earlier = runs.pop()[0] if runs and runs[-1][1] == name else 0
        runs.append((earlier + len(block.states), name))
    boxes = all_boxes(tables)
    return [
        array("SHAPES", "Shape", [f"&{boxes[it]}" for it in numbers]),
        array("RUNS", "Run", [f"({count}, {name})" for count, name in runs]),
        "\n".join(f"const {name}: &[u16] = &{list(it)};" for it, name in patterns.items()),
    ]


def dynamic_shape(block: Block) -> int:
    """For a block whose shape depends on its place, its block entity or who touches it."""
    return FULL_CUBE if block.name.endswith("shulker_box") else EMPTY


def shortest_period(values: list[int]) -> tuple[int, ...]:
    periods = (values[:length] for length in range(1, len(values) + 1))
    return tuple(next(it for it in periods if it * (len(values) // len(it)) == values))


def all_boxes(tables: Tables) -> list[list[list[int]]]:
    bits = tables.numbers("block_state", "float64_table")
    units = [struct.unpack("d", struct.pack("Q", it))[0] * UNITS_PER_BLOCK for it in bits]
    if not all(it.is_integer() for it in units):
        raise SystemExit(f"a shape is finer than 1/{UNITS_PER_BLOCK} of a block")
    return [
        [[int(units[it]) for it in shape[start : start + 6]] for start in range(0, len(shape), 6)]
        for shape in tables.lists("block_state", "shape_table")
    ]


def array(name: str, kind: str, rows: list[str]) -> str:
    lines = "".join(f"    {row},\n" for row in rows)
    return f"pub(in crate::catalog) static {name}: [{kind}; {len(rows)}] = [\n{lines}];"
