--!strict
-- Declares the world that rounds are played in: three round floors over lava, or the owner's build.

local settings = require("./settings")

if settings.build ~= "" then
	return vestibule.world({ script = "round", build = settings.build })
end

local RADIUS = 11
local fills: { Fill } = {}

local function cylinder(radius: number, bottom: number, top: number, block: string)
	for x = -radius, radius do
		local z = math.floor(math.sqrt((radius + 0.5) ^ 2 - x ^ 2))
		table.insert(fills, { from = vector.create(x, bottom, -z), to = vector.create(x, top, z), block = block })
	end
end

cylinder(RADIUS + 1, 0, 24, "barrier")
cylinder(RADIUS, 0, 24, "air")
cylinder(RADIUS + 1, 0, 1, "polished_blackstone_bricks")
cylinder(RADIUS, 1, 1, "lava")
for y, rim in { [8] = "red_concrete", [14] = "yellow_concrete", [20] = "light_blue_concrete" } do
	cylinder(RADIUS + 1, y, y, rim)
	cylinder(RADIUS, y, y, settings.floor)
end

return vestibule.world({
	script = "round",
	fills = fills,
	spawn = vector.create(0.5, 21, 0.5),
	ambient_light = 0.5,
	view_distance = 3,
})
