--!strict
local screen = require("./screen")
local try = screen.try

local NEAR, FAR = vector.create(2, 1, 2), vector.one * 3e7
local ATTRIBUTES: { Attribute } = { "max_health", "movement_speed", "jump_strength", "step_height", "block_reach" }
local ANIMATIONS: { Animation } = { "hurt", "swing", "death" }
local STANCES: { Stance } = { "winding_up", "striking" }

local function show_mobs()
	local mobs: { [Entity]: string } = {}
	for _, kind in screen.mobs do
		try(function()
			mobs[world.spawn({ mob = kind }, NEAR)] = kind
		end)
	end
	for _, stance in STANCES do
		vestibule.wait(2)
		for mob, kind in mobs do
			try(function()
				mob:set_look({
					mob = kind,
					stance = stance,
					name = "a",
					held = "bow",
					head = "air",
					slime_size = 255,
					scale = FAR,
				})
				mob:move(NEAR, 1e300, -1e300)
				for _, animation in ANIMATIONS do
					mob:animate(animation)
				end
			end)
		end
	end
end

local function show_displays(player: Player)
	for _, size in { vector.zero, FAR, -FAR } do
		local looks: { Look } =
			{ { text = "" }, { block = "air" }, { item = "air" }, { drop = "air" }, { hitbox = size } }
		for _, look in looks do
			look.scale, look.offset, look.rotation, look.glide, look.slime_size = size, size, size, 255, 0
			try(function()
				local entity = world.spawn(look, NEAR)
				player:set_passenger(entity)
				vestibule.wait(1)
				entity:move(size)
			end)
		end
	end
	for _, it in screen.TEXTS do
		try(function()
			world.spawn({ text = it, name = it }, NEAR)
		end)
		try(function()
			player:set_item(0, { kind = "stone", name = it, lore = { it }, count = 0 })
		end)
		vestibule.wait(1)
	end
end

local function change_body(player: Player)
	for _, number in screen.NUMBERS do
		try(function()
			for _, attribute in ATTRIBUTES do
				player:set_attribute(attribute, number)
			end
			player:set_health(number)
			player:set_experience(4294967295, number)
			player:set_effect("haste", 255)
			player:teleport(NEAR, number)
		end)
		vestibule.wait(1)
	end
	for _, at in { FAR, -FAR } do
		try(function()
			world.set_block(at, "chest")
		end)
		try(function()
			world.sound(at, "ui.button.click")
		end)
		try(function()
			world.particles(at, { kind = "flame", spread = at })
		end)
		try(function()
			player:launch(at)
		end)
		try(function()
			player:teleport(at)
		end)
		vestibule.wait(2)
	end
	player:teleport(NEAR)
end

world.on_enter(function(player)
	vestibule.wait(1)
	change_body(player)
	show_mobs()
	show_displays(player)
	screen.report(player, "world")
end)
