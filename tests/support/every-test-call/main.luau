--!strict
local config = vestibule.config({ price = 10 })
local give = vestibule.rcon("give {player} apple")
local arena = vestibule.world({
	script = "arena",
	spawn = vector.create(0.5, 1, 0.5),
	fills = { { from = vector.zero, to = vector.create(3, 0, 3), block = "snow_block" } },
})

local function command(name: string, run: (Player, Values) -> ())
	vestibule.command({ name = name, run = run })
end

command("name", function(player)
	local _, answers = player:dialog({
		title = "Name it",
		fields = {
			{ name = "pet", kind = "text", label = "Pet" },
			{ name = "legs", kind = "slider", label = "Legs", max = 8 },
		},
		buttons = { { id = "ok", label = "Done" } },
	})
	assert(answers, "it was closed")
	player:message(tr("pet", { pet = `{answers.pet} {answers.legs}` }))
end)

local function buy(player: Player, click: Click)
	player:notice(if click.right then "right" else "left")
	vestibule.transact(player, function(ledger)
		ledger:withdraw("money", config.price)
		ledger:set("bought", true)
	end)
end

command("store", function(player)
	player:menu({ title = "Store", items = { { slot = 4, item = { kind = "apple", name = "Apple" }, on_click = buy } } })
end)

command("remote", function(player)
	local result, cause = give:run({ player = player })
	local response =
		vestibule.http({ url = "https://example.com/a", json = { said = if result then result.status else cause } })
	player:message(if response then response.body else "no response")
end)

vestibule.action("enter", function(player, values)
	arena:start({ player, values.friend })
end)

vestibule.on_backend("blocks", function(player, event)
	vestibule.add("broken", 1)
	player:message(`{event.kind} {event.block} {event.y}`)
end)

vestibule.on_event("vestibule.chat", function(player, values)
	player:kick(values.message)
end)

vestibule.on_event("other.news", function(player, values)
	vestibule.broadcast(`{player.name} {values.count}`)
end)
