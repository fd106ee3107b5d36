--!strict
-- One round. The handlers come first, and then the round itself, from top to bottom.

local floor = require("./floor")
local pay = require("./prize")
local settings = require("./settings")

local ARRIVAL_TICKS = 200
local CRUMBLING_SECONDS = 30

local invited: { Player } = world.data()
local standing: { Player } = {}
local phase: "arriving" | "playing" | "over" = "arriving"
local has_anyone_fallen = false

local function tell_all(message: Text, sound: Sound)
	for _, player in world.players() do
		player:message(message)
		player:sound(sound)
	end
end

local function title_all(title: Text, subtitle: Text?, sound: Sound)
	for _, player in world.players() do
		player:title(title, subtitle, 30)
		player:sound(sound)
	end
end

-- Returns whether they were still in the round.
local function take_out(player: Player): boolean
	local place = table.find(standing, player)
	return place ~= nil and table.remove(standing, place) ~= nil
end

local function spectate(player: Player)
	player:set_mode("spectator")
	player:set_item(0, nil)
	player:teleport(floor.middle + vector.create(0, 2, 0))
	player:action_bar(tr("watching"))
end

world.on_enter(function(player: Player)
	local place = table.find(invited, player)
	if place and phase == "arriving" then
		table.insert(standing, player)
		player:teleport(floor.start(place / #invited))
		player:message(tr("rules"))
	else
		spectate(player)
	end
end)

world.on_leave(function(player: Player)
	if take_out(player) and phase ~= "over" then
		tell_all(tr("quit", { name = player }), "block.note_block.bass")
	end
end)

world.on_input(function(_: Player, input: Input)
	if input.kind == "dig" and input.at and phase == "playing" then
		floor.dig(input.at)
	end
end)

world.on_tick(function()
	for _, player in world.players() do
		if player:position().y >= floor.bottom - 2 or not table.find(standing, player) then
			continue
		elseif phase ~= "playing" then
			player:teleport(floor.middle)
		elseif take_out(player) then
			has_anyone_fallen = true
			spectate(player)
			player:title(tr("out"))
			tell_all(tr("fell", { name = player, count = #standing }), "entity.generic.extinguish_fire")
		end
	end
end)

local function pass_second(second: number)
	local until_crumbling = math.ceil(settings.crumble_seconds) - second
	if until_crumbling == 0 then
		title_all("", tr("crumbling"), "entity.wither.break_block")
	end
	if until_crumbling <= 0 then
		floor.crumble(1 / CRUMBLING_SECONDS)
	end
	local lines: { Text } = {
		tr("sidebar.standing", { count = #standing }),
		tr("sidebar.time", { time = string.format("%d:%02d", second // 60, second % 60) }),
		if until_crumbling > 0 then tr("sidebar.crumbles", { seconds = until_crumbling }) else tr("crumbling"),
	}
	for _, player in world.players() do
		player:sidebar(tr("title"), lines)
	end
end

local function play()
	for _, player in standing do
		player:set_mode("survival")
		player:set_item(0, { kind = "diamond_shovel", name = tr("shovel") })
		-- Enough to break snow at a touch, in mid-air too, with any slot in hand.
		player:set_attribute("block_break_speed", 128)
	end
	title_all(tr("go"), nil, { kind = "block.note_block.pling", pitch = 2 })
	-- The clock also ends a round in which someone has found a ledge.
	for tick = 0, (settings.crumble_seconds + CRUMBLING_SECONDS + 5) * 20 do
		if #standing < 2 then
			break
		elseif tick % 20 == 0 then
			pass_second(tick // 20)
		end
		vestibule.wait(1)
	end
end

local function crown(winner: Player)
	title_all(tr("won", { name = winner }), nil, "ui.toast.challenge_complete")
	winner:particles({ kind = "firework", count = 60, speed = 0.2 }, vector.create(0, 1, 0))
	if settings.prize > 0 and has_anyone_fallen then
		pay(winner)
	elseif settings.prize > 0 then
		winner:message(tr("no-prize.unopposed"))
	end
end

while #standing < #invited and vestibule.ticks() < ARRIVAL_TICKS do
	vestibule.wait(1)
end
for count = 5, 1, -1 do
	title_all(count, tr("goal"), "block.note_block.pling")
	vestibule.wait(20)
end

phase = "playing"
play()
phase = "over"

if #standing == 1 then
	crown(standing[1])
else
	title_all(tr("draw"), nil, "block.note_block.bass")
end
vestibule.wait(80)
world.close()
