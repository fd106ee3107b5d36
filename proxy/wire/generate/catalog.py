"""The name tables of vestibule-model, as Rust source, from the newest release.

Each is sorted by name, for binary search.
"""

import functools
import itertools
import json
import re
import struct
from collections.abc import Iterator
from pathlib import Path

import collision
from crate_tables import Block, Tables

NEEDS_TOOL = 1 << 3
OCCLUDES = 1 << 4
LIGHT_FOLLOWS_SHAPE = 1 << 7
COLLISION_SHAPE = 4
OCCLUSION_SHAPE = 5
OPAQUE = 15
FULL_CUBE_SHAPE = 1

# The tables have no shape for these, since it depends on where they stand.
SOLID_ANYWHERE = re.compile(r".*shulker_box|bamboo|pointed_dripstone|scaffolding|sulfur_spike")
# Nor do they say which of those fill their space, and so dim the light.
DIMS_ANYWHERE = re.compile(r".*shulker_box|powder_snow")

TOOLS = ("pickaxe", "shovel", "axe", "hoe")
PICKAXE_SPEEDS = {
    "wooden_pickaxe": 2.0,
    "stone_pickaxe": 4.0,
    "copper_pickaxe": 5.0,
    "iron_pickaxe": 6.0,
    "diamond_pickaxe": 8.0,
    "netherite_pickaxe": 9.0,
    "golden_pickaxe": 12.0,
}

LIVING_WITHOUT_AN_EGG = ("armor_stand", "giant", "illusioner", "mannequin", "player")


def sources(tables: Tables, generated: Path) -> dict[str, str]:
    """The text of each file, by its name."""
    names = tables.file("registries")
    return {
        "blocks": blocks(tables, generated),
        "collision": file("collision::{Run, Shape}", *collision.items(tables)),
        "entities": file("entity::{Row, row}", table("ENTITIES", entities(tables))),
        "items": file("item::{Row, row}", table("ITEMS", items(tables))),
        "particles": file("particle::{Row, row}", table("PARTICLES", bare(names["particle_type"]))),
        "sounds": file("sound::{Row, row}", table("SOUNDS", bare(names["sound_event"]))),
    }


def blocks(tables: Tables, generated: Path) -> str:
    facts, everything = BlockFacts(tables, generated), tables.blocks()
    constants: dict[str, str] = {}
    patterns: dict[str, str] = {}
    rows = {}
    for index, block in sorted(enumerate(everything), key=lambda it: it[1].name):
        own = [
            f'Property {{ name: "{name}", values: &{json.dumps(values)} }}'
            for name, values in block.properties.items()
        ]
        properties = ", ".join(constants.setdefault(it, f"P{len(constants)}") for it in own)
        pattern = ", ".join(f"{it:#x}" for it in facts.optics(index, block))
        hardness, traits = facts.columns(index, block)
        columns = [hardness, patterns.setdefault(pattern, f"O{len(patterns)}"), traits]
        rows[block.name] = [block.first_state, block.default_state, *columns, f"&[{properties}]"]
    return file(
        "block::{Property, Row, row, traits::*}",
        f"pub(in crate::catalog) const STATES: usize = {everything[-1].states.stop};",
        table("BLOCKS", rows),
        "\n".join(f"const {name}: Property = {source};" for source, name in constants.items()),
        "\n".join(f"const {name}: &[u32] = &[{source}];" for source, name in patterns.items()),
    )


class BlockFacts:
    def __init__(self, tables: Tables, generated: Path) -> None:
        floats = tables.floats("block_state", "float32_table")
        settings = tables.lists("block_state", "block_settings_table")
        self.hardness = [
            floats[settings[row][0]] for row in tables.numbers("block_state", "block_settings")
        ]
        self.flags = tables.numbers("block_state", "block_state_flags")
        self.light = tables.numbers("block_state", "block_state_luminance")
        bounds = tables.lists("block_state", "block_state_static_bounds_table")
        by_state = tables.lists("block_state", "block_state_static_bounds_map")
        self.bounds = [
            [bounds[it] for it in by_state[row]]
            for row in tables.numbers("block_state", "block_state_static_bounds")
        ]
        doubles = [
            struct.unpack("d", struct.pack("Q", bits))[0]
            for bits in tables.numbers("block_state", "float64_table")
        ]
        self.shapes = [
            tuple(doubles[it] for it in shape)
            for shape in tables.lists("block_state", "shape_table")
        ]
        tags = generated / "data/minecraft/tags/block"
        self.mineable = {tool: set(members(tags, f"mineable/{tool}")) for tool in TOOLS}

    def columns(self, index: int, block: Block) -> list[object]:
        """Hardness and traits."""
        # There are bounds for each state, or one for all, or none.
        bounds = [it for it in self.bounds[index] if it]
        default = bounds[(block.default_state - block.first_state) % len(bounds)] if bounds else []
        shapes = {it[COLLISION_SHAPE] for it in bounds}
        is_solid = default[COLLISION_SHAPE] if default else SOLID_ANYWHERE.fullmatch(block.name)
        traits = {
            "AIR": re.fullmatch(r"(cave_|void_)?air", block.name),
            "SOLID": is_solid,
            "FLUID": block.name in ("water", "lava", "bubble_column"),
            "SUBMERGED": re.fullmatch(r"kelp(_plant)?|(tall_)?seagrass", block.name),
            "NEEDS_TOOL": self.flags[block.default_state] & NEEDS_TOOL,
            **{tool.upper(): block.name in blocks for tool, blocks in self.mineable.items()},
            "CUBE": shapes == {FULL_CUBE_SHAPE} or block.name.endswith("shulker_box"),
        }
        held = " | ".join(name for name, holds in traits.items() if holds)
        return [number(self.hardness[index]), held or 0]

    def optics(self, index: int, block: Block) -> list[int]:
        """For each state, as Row::optics has it, up to where they start to repeat."""
        bounds = [it for it in self.bounds[index] if it]
        values = []
        for offset, state in enumerate(itertools.product(*block.properties.values())):
            own = bounds[offset % len(bounds)] if bounds else None
            is_wet = ("waterlogged", "true") in zip(block.properties, state, strict=True)
            opacity = own[0] >> 4 if own else is_wet or bool(DIMS_ANYWHERE.fullmatch(block.name))
            flags = self.flags[block.first_state + offset]
            is_partial = flags & OCCLUDES and flags & LIGHT_FOLLOWS_SHAPE and opacity < OPAQUE
            sides = cover(self.shapes[own[OCCLUSION_SHAPE]]) if own and is_partial else 0
            values.append(self.light[block.first_state + offset] << 28 | opacity << 24 | sides)
        periods = (values[:length] for length in range(1, len(values) + 1))
        return next(it for it in periods if it * (len(values) // len(it)) == values)


@functools.cache
def cover(shape: tuple[float, ...]) -> int:
    """A bit for each quarter of each side that a shape's boxes cover whole."""
    boxes = [(shape[at : at + 3], shape[at + 3 : at + 6]) for at in range(0, len(shape), 6)]

    def is_covered(axis: int, side: int, u: float, v: float) -> bool:
        point = [u / 16, v / 16]
        point.insert(axis, side)
        return any(all(low[n] <= point[n] <= high[n] for n in range(3)) for low, high in boxes)

    halves = [[half + pixel + 0.5 for pixel in range(8)] for half in (0, 8)]
    quarters = itertools.product(range(3), (0, 1), halves, halves)
    return sum(
        all(is_covered(axis, side, u, v) for u in us for v in vs) << bit
        for bit, (axis, side, us, vs) in enumerate(quarters)
    )


def members(tags: Path, tag: str) -> Iterator[str]:
    for member in json.loads((tags / f"{tag}.json").read_text())["values"]:
        name = member.split(":")[1]
        yield from members(tags, name) if member.startswith("#") else [name]


def items(tables: Tables) -> dict[str, list[object]]:
    names, sizes = tables.file("registries")["item"], tables.numbers("item", "item_max_count")
    return {
        name: [size, f"Some({PICKAXE_SPEEDS[name]})" if name in PICKAXE_SPEEDS else "None"]
        for name, size in zip(names, sizes, strict=True)
    }


def entities(tables: Tables) -> dict[str, list[object]]:
    names = tables.file("registries")
    living = {it.removesuffix("_spawn_egg") for it in names["item"] if it.endswith("_spawn_egg")}
    living.update(LIVING_WITHOUT_AN_EGG)
    widths, heights = (tables.floats("entity", f"entity_type_{it}") for it in ("width", "height"))
    return {
        name: [number(width), number(height), json.dumps(name in living)]
        for name, width, height in zip(names["entity_type"], widths, heights, strict=True)
    }


def bare(names: list[str]) -> dict[str, list[object]]:
    return {name: [] for name in names}


def number(value: float) -> float:
    """Without the digits that come of widening a 32-bit float."""
    return float(f"{value:.6g}")


def table(name: str, rows: dict[str, list[object]]) -> str:
    lines = "".join(
        f"    row({', '.join(map(str, [json.dumps(key), *columns]))}),\n"
        for key, columns in sorted(rows.items())
    )
    return f"pub(in crate::catalog) static {name}: [Row; {len(rows)}] = [\n{lines}];"


def file(imports: str, *items: str) -> str:
    header = "// @generated by proxy/wire/generate/generate.py"
    return "\n\n".join([header, f"use crate::catalog::{imports};", *items]) + "\n"
