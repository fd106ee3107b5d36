--!strict
local NUMBERS = { 0, -1, 1e-40, 1e300, -1e300 }
local names = vestibule.config({ particles = { "" }, mobs = { "" } })

local TEXTS: { Text } = {
	"",
	"§\0\r\n" .. utf8.char(0x202e) .. string.char(0xed, 0xa0, 0x80, 0xff),
	-- These take more bytes on the wire than they do here.
	string.rep("\0", 16000),
	string.rep("😀", 4000),
	text(string.rep("&aa&b&lb", 2000)),
	text("<rainbow>" .. string.rep("a", 16000)),
	text("<click:run_command:'/" .. string.rep("§\n", 300) .. "'>a<click:open_url:'file:///a b'>b"),
	text("<hover:show_text:'" .. string.rep("&aa", 1000) .. "'><rainbow>" .. string.rep("a", 1000)),
}

local shown, refused = 0, 0

-- A call may be refused. One that comes too fast is made again.
local function try(show: () -> ())
	for _ = 1, 40 do
		local is_shown, cause = (pcall :: any)(show)
		if is_shown then
			shown += 1
			return
		elseif
			not string.find(tostring(cause), "too much at once") and not string.find(tostring(cause), "too fast")
		then
			break
		end
		vestibule.wait(1)
	end
	refused += 1
end

local function show_dialog(player: Player, options: DialogOptions)
	vestibule.spawn(function()
		try(function()
			player:dialog(options)
		end)
	end)
	vestibule.wait(1)
end

local function show_text(player: Player, it: Text)
	local item: Item = { kind = "air", name = it, count = 4e9 }
	local calls: { () -> () } = {
		function()
			player:message(it)
		end,
		function()
			player:title(it, it, 65535)
		end,
		function()
			player:sidebar(it, { it })
		end,
		function()
			player:bar("a", { title = it, progress = 1e300 })
		end,
		function()
			player:menu({ title = it, items = { { slot = 53, item = { kind = "stone", lore = { it } } } } })
		end,
	}
	for _, call in calls do
		try(call)
	end
	show_dialog(player, { title = "", items = { { item = item, text = "" } } })
end

local function show_dialogs(player: Player)
	local button: DialogButton = { id = "", label = "" }
	local option: DialogOption = { id = "", label = "" }
	show_dialog(player, { title = "", escapable = false, columns = 0 })
	show_dialog(player, { title = "", buttons = table.create(256, button), columns = 255, escapable = false })
	local fields: { { DialogField } } = {
		{
			{ name = "a-b", kind = "text", label = "", text = "long\n§", max = 1 },
			{ name = "a_b", kind = "flag", label = "" },
		},
		{ { name = "a", kind = "text", label = "", text = string.rep("😀", 20000), max = 1e300 } },
		{ { name = "a", kind = "text", label = "", max = -1 } },
		{ { name = "a", kind = "choice", label = "", options = { option, option } } },
		{ { name = "a", kind = "choice", label = "", options = { { id = string.rep("a", 70000), label = "" } } } },
		{ { name = "a", kind = "slider", label = "", min = -1e300, max = 1e300, step = 1e-40 } },
	}
	for _, each in fields do
		show_dialog(player, { title = "", fields = each, buttons = { button } })
	end
end

-- Each is cheap to ask for, and huge once its placeholders are filled in.
local function show_expanded(player: Player)
	local lines = table.create(200, text("%extremes_p%"))
	local items: { MenuItem } = {}
	for slot = 0, 8 do
		table.insert(items, { slot = slot, item = { kind = "stone", lore = lines } })
	end
	try(function()
		player:menu({ title = "", items = items })
	end)
	show_dialog(player, { title = "", body = lines })
end

local function show(player: Player)
	for _, kind in names.particles do
		try(function()
			player:particles(kind)
		end)
		try(function()
			player:particles({ kind = kind, count = 65535, speed = 1e300, size = -1, item = "air", block = "air" })
		end)
	end
	for _, number in NUMBERS do
		try(function()
			player:sound({ kind = "ui.button.click", volume = number, pitch = number })
		end)
		try(function()
			player:bar("a", { title = number, progress = number })
		end)
	end
	try(function()
		player:waypoint("a", vector.one * -3e7)
	end)
	try(function()
		player:menu({
			title = "",
			items = { { slot = 0, item = { kind = "stone", lore = table.create(1000, "a") } } },
		})
	end)
	show_dialogs(player)
	show_expanded(player)
	for _, it in TEXTS do
		show_text(player, it)
	end
end

local function report(player: Player, place: string)
	vestibule.wait(10)
	player:message(`{place}: {shown} shown, {refused} refused`)
end

return { show = show, try = try, report = report, mobs = names.mobs, NUMBERS = NUMBERS, TEXTS = TEXTS }
