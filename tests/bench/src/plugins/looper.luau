--!strict

local kind = vestibule.world({
	script = "world",
	spawn = vector.create(0.5, 1, 0.5),
	fills = { { from = vector.zero, to = vector.zero, block = "stone" } },
})

vestibule.command({
	name = "looper",
	run = function(player: Player)
		kind:start({ player })
	end,
})
