--!strict
-- A small plugin that has nothing to do: it has a command, a text, a record and a timer.

vestibule.command({
	name = "idle",
	run = function(player: Player)
		player:message(tr("greeting", { name = player }))
	end,
})

vestibule.on_join(function(player: Player)
	player:set("seen", true)
end)

vestibule.every(20, function() end)
