--!strict
local screen = require("./screen")

-- Three letters of a text can then stand for a thousand colours.
vestibule.placeholder("p", text("<rainbow>" .. string.rep("a", 100)))

local arena = vestibule.world({
	script = "arena",
	spawn = vector.create(0.5, 1, 0.5),
	fills = { { from = vector.create(-8, 0, -8), to = vector.create(8, 0, 8), block = "stone" } },
	height = 65535,
	yaw = 1e30,
	ambient_light = 1e30,
	view_distance = 0,
})

vestibule.command({
	name = "extremes",
	arguments = { { name = "place", kind = "word" } },
	run = function(player, values)
		if values.place == "world" then
			arena:start({ player })
		else
			screen.show(player)
			screen.report(player, "backend")
		end
	end,
})

-- Every client is sent these.
vestibule.command({
	name = "odd",
	arguments = {
		{ name = "a", kind = "integer", min = 1e300, max = -1e300 },
		{ name = "b", kind = "number", min = -1e308, max = 1e308 },
		{ name = "a", kind = "seconds", min = 1e300 },
	},
	run = function() end,
})
