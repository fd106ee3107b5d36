--!strict
-- The course in a world of the plugin's own, which all runners share.

local course = require("./course")
local runs = require("./runs")

local spawn = world.spawn_point()
local lowest = spawn.y

for index, plate in course.plates do
	local key = if index == 1 then "start" elseif index == #course.plates then "finish" else "checkpoint"
	world.spawn({ text = tr(`labels.{key}`, { number = index - 1 }) }, plate + vector.create(0.5, 2.2, 0.5))
	lowest = math.min(lowest, plate.y)
end

local function go_back(player: Player)
	player:teleport(runs.checkpoint(player) or spawn)
	player:sound("entity.enderman.teleport")
end

local function restart(player: Player)
	runs.stop(player)
	player:teleport(spawn, 0)
end

local function leave(player: Player)
	player:dismiss()
end

local HOTBAR: { [number]: { item: Item, use: (Player) -> () } } = {
	[0] = { item = { kind = "feather", name = tr("items.back") }, use = go_back },
	[4] = { item = { kind = "clock", name = tr("items.restart") }, use = restart },
	[8] = { item = { kind = "red_dye", name = tr("items.leave") }, use = leave },
}

world.on_enter(function(player: Player)
	player:title(tr("title"), tr("goal"))
	for slot, button in HOTBAR do
		player:set_item(slot, button.item)
	end
end)

world.on_input(function(player: Player, input: Input)
	if input.kind == "step_on_plate" and input.at then
		runs.step(player, input.at, input.tick)
	elseif (input.kind == "use_item" or input.kind == "use_block") and world.has(player) then
		local button = HOTBAR[player:held_slot()]
		if button then
			button.use(player)
		end
	end
end)

world.on_tick(function()
	for _, player in world.players() do
		if player:position().y < lowest - 6 then
			go_back(player)
		end
	end
end)

world.on_leave(function(player: Player)
	runs.stop(player)
end)
world.on_message("back", go_back)
world.on_message("restart", restart)
