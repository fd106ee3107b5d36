--!strict
-- The course in one of the hub's worlds, which tells of its players through events.

local course = require("./course")
local runs = require("./runs")

-- Runners who have fallen to the spawn, and are not yet back at their checkpoint.
local fallen: { [Player]: boolean } = {}
local hub = {}

local function on(event: string, handler: (Player, Values) -> ())
	vestibule.on_event(`hub.{event}`, function(player: Player, values: Values)
		if values.world == course.hub_world then
			handler(player, values)
		end
	end)
end

function hub.play(player: Player)
	runs.stop(player)
	if vestibule.act("hub.world", player, { world = course.hub_world }) then
		player:message(tr("goal"))
		player:waypoint("next", course.plates[1], "#ffd54f")
	end
end

function hub.back(player: Player)
	local to = runs.checkpoint(player)
	if not to then
		player:refuse(tr("not-running"))
	elseif not vestibule.act("hub.teleport", player, { world = course.hub_world, x = to.x, y = to.y, z = to.z }) then
		fallen[player] = nil
		runs.stop(player, tr("stopped"))
	end
end

function hub.leave(player: Player)
	if not runs.checkpoint(player) then
		player:refuse(tr("not-running"))
	end
	runs.stop(player, tr("stopped"))
end

on("plate", function(player, values)
	if not fallen[player] then
		runs.step(player, vector.create(values.x, values.y, values.z), values.tick)
	end
end)

on("fell", function(player)
	if runs.checkpoint(player) then
		fallen[player] = true
		hub.back(player)
	end
end)

on("teleported", function(player, values)
	fallen[player] = nil
	local checkpoint = runs.checkpoint(player)
	if checkpoint and vector.magnitude(vector.create(values.x, values.y, values.z) - checkpoint) > 1 then
		runs.stop(player, tr("teleported"))
	end
end)

on("left", function(player)
	fallen[player] = nil
	runs.stop(player)
end)

return hub
