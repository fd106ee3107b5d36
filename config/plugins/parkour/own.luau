--!strict
-- Takes players to the course in the plugin's own world. world.luau runs there.

local course = require("./course")

local kind = vestibule.world(course.options)
local open: World? = nil
local own = {}

function own.play(player: Player)
	if open and player:is_held() then
		open:send("restart", player)
	elseif not (open and open:join(player)) then
		open = kind:start({ player }) or open
	end
end

function own.back(player: Player)
	if open and player:is_held() then
		open:send("back", player)
	else
		player:refuse(tr("not-running"))
	end
end

function own.leave(player: Player)
	if player:is_held() then
		player:dismiss()
	else
		player:refuse(tr("not-running"))
	end
end

vestibule.exhibit({
	kind = "gate",
	title = tr("title"),
	description = tr("gate"),
	icon = "feather",
	color = "#8bc34a",
	action = "play",
})

return own
