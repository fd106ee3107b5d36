--!strict
-- Where the course is, and its plates in order. config.toml says what the settings mean.

local settings = vestibule.config({ world = "", build = "", plates = { vector.zero }, board = "times" })

local course = {
	board = settings.board:lower(),
	-- One of the hub's worlds, or else the plugin opens its own with `options`.
	hub_world = if settings.world ~= "" then settings.world:lower():gsub("_", "-") else nil :: string?,
	options = { script = "world", build = settings.build } :: WorldOptions,
	plates = {} :: { vector },
}

if settings.world ~= "" or settings.build ~= "" then
	assert(settings.world == "" or settings.build == "", "config.toml takes `world` or `build`, and not both")
	assert(#settings.plates >= 2, "`plates` in config.toml needs a start and a finish")
	for _, plate in settings.plates do
		assert(not table.find(course.plates, vector.floor(plate)), "`plates` in config.toml has one plate twice")
		table.insert(course.plates, vector.floor(plate))
	end
	return course
end

-- The built-in course. Each stage is a list of jumps, as x, y and z from the block before, and ends on a plate.
local STAGES: { { block: string, jumps: { { number } } } } = {
	{ block = "lime_concrete", jumps = { { 0, 0, 4 } } },
	{
		block = "lime_concrete",
		jumps = { { 0, 0, 2 }, { 0, 0, 3 }, { 1, 1, 2 }, { 2, 0, 2 }, { 3, 0, 0 }, { 2, 1, 1 } },
	},
	{
		block = "yellow_concrete",
		jumps = { { 3, 0, 0 }, { 3, 0, -1 }, { 2, 1, -1 }, { 2, 0, -2 }, { 0, 1, -3 }, { 0, 0, -3 } },
	},
	{
		block = "orange_concrete",
		jumps = { { 0, 1, -3 }, { -1, 0, -3 }, { -2, 1, -2 }, { 0, -1, -4 }, { -3, 1, -1 }, { -3, 0, 0 } },
	},
	{
		block = "red_concrete",
		jumps = { { -4, 0, 0 }, { -3, 1, 0 }, { -3, 0, 2 }, { -4, 0, 0 }, { -2, 1, 2 }, { 0, 0, 4 } },
	},
}

local at = vector.create(0, 16, 0)
local fills: { Fill } = {
	{ from = at - vector.create(3, 0, 3), to = at + vector.create(3, 0, 3), block = "smooth_quartz" },
}

local function place(where: vector, block: string)
	table.insert(fills, { from = where, to = where, block = block })
end

for _, stage in STAGES do
	for _, jump in stage.jumps do
		at += vector.create(jump[1], jump[2], jump[3])
		place(at, stage.block)
	end
	local plate = at + vector.create(0, 1, 0)
	place(at, "sea_lantern")
	place(plate, "light_weighted_pressure_plate")
	table.insert(course.plates, plate)
end
table.insert(fills, { from = at + vector.create(-2, 0, 1), to = at + vector.create(2, 0, 5), block = "gold_block" })

course.options = { script = "world", fills = fills, spawn = vector.create(0.5, 17, 0.5), view_distance = 4 }
return course
