--!strict
world.spawn({ mob = "pig", name = "Pig" }, vector.create(2, 1, 2))

world.on_enter(function(player)
	player:set_mode("survival")
	player:set_item(39, "iron_helmet")
	player:title("Go", "now")
	player:sound("ui.button.click")
	player:bar("time", { title = "Time", progress = 0.5 })
	player:tab_list("above", "below")
	player:waypoint("pig", vector.one)
end)

world.on_tick(function()
	for _, player in world.players() do
		player:action_bar(`{player:is_on_ground()} {player:is_sneaking()} {player:held_slot()}`)
		player:sidebar("Ticks", { vestibule.ticks() })
	end
end)

world.on_input(function(player, input)
	player:notice(input.kind)
	if input.kind == "dig" and input.at then
		world.set_block(input.at, "air")
	end
end)
