--!strict
-- The blocks that a round is played on.

local settings = require("./settings")

local CRACKED = "red_concrete_powder"

local blocks = world.find_blocks(settings.floor)
assert(#blocks > 0, `the arena has no {settings.floor}`)

local count, name = #blocks, world.block(blocks[1])
local min, max = blocks[1], blocks[1]
for _, at in blocks do
	min, max = vector.min(min, at), vector.max(max, at)
end

local floor = {
	bottom = min.y,
	-- Where the feet are, in the middle of the highest floor.
	middle = vector.create((min.x + max.x + 1) / 2, max.y + 1, (min.z + max.z + 1) / 2),
}

-- A place to start on the highest floor, `turn` of the way around a ring, and the yaw that faces its middle.
function floor.start(turn: number): (vector, number)
	local angle = 2 * math.pi * turn
	local wanted = floor.middle + vector.create(math.sin(angle), 0, -math.cos(angle)) * (max - min) / 3
	local nearest, distance = floor.middle, math.huge
	for _, at in blocks do
		local feet = at + vector.create(0.5, 1, 0.5)
		if at.y == max.y and vector.magnitude(feet - wanted) < distance then
			nearest, distance = feet, vector.magnitude(feet - wanted)
		end
	end
	return nearest, math.deg(angle)
end

function floor.dig(at: vector)
	if world.block(at) == name or world.block(at) == CRACKED then
		world.set_block(at, "air")
	end
end

-- Cracks this share of all the blocks, which fall away a second later.
function floor.crumble(share: number)
	local cracked: { vector } = {}
	for _ = 1, math.min(#blocks, math.ceil(count * share)) do
		local at = table.remove(blocks, math.random(#blocks)) :: vector
		if world.block(at) == name then
			world.set_block(at, CRACKED)
			table.insert(cracked, at)
		end
	end
	vestibule.after(20, function()
		for _, at in cracked do
			floor.dig(at)
		end
	end)
end

return floor
