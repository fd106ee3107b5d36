--!strict

-- The labels float over the plates, in the course's order.
local function plates_of(bot: Bot): { vector }
	local plates = {}
	for _, label in bot:entities() do
		table.insert(plates, vector.floor(label.position) - vector.create(0, 2, 0))
	end
	return plates
end

local function run(bot: Bot, ticks_apart: number)
	for _, plate in plates_of(bot) do
		kit.tick(ticks_apart)
		bot:step_on(plate)
	end
end

local function enter(name: string): Bot
	local bot = kit.join(name)
	bot:command("parkour")
	return bot
end

test("a run is timed to the tick, and only a better one replaces it", function()
	local ana, ben = enter("Ana"), enter("Ben")
	run(ana, 31)
	expect.contains(ana:titles(), "0:06.20\nA personal best!")
	run(ana, 40)
	expect.contains(ana:titles(), "0:08.00\nYour best: 0:06.20")
	run(ben, 30)
	expect.contains(ana:command("parkour top"), "1. Ben - 0:06.00\n2. Ana - 0:06.20\nYour best: 0:06.20")

	kit.join("Admin"):command("parkour-remove Ben")
	expect.contains(ben:command("parkour top"), "1. Ana - 0:06.20\nYou have no time yet.")
end)

test("a fall leads to the last checkpoint, and none can be skipped", function()
	local ana = enter("Ana")
	local plates = plates_of(ana)
	ana:step_on(plates[#plates])
	expect.contains(ana:titles(), "Begin at the start")
	ana:step_on(plates[1])
	ana:step_on(plates[2])
	ana:step_on(plates[4])
	ana:step_on(plates[5])
	expect.contains(ana:titles(), "You missed checkpoint 2")
	expect.equal(ana:stored("times"), nil)
	ana:walk(vector.zero)
	kit.tick()
	expect.equal(vector.floor(ana:position()), plates[2])
end)

test("starting again ends the run", function()
	local ana = enter("Ana")
	ana:step_on(plates_of(ana)[1])
	expect.contains(ana:bars(), "checkpoints: 0/3")
	ana:hold(4)
	ana:input("use_item")
	expect.equal(ana:bars(), {})
end)

-- The hub's events, for a course whose plates are at these `x`.
local function in_hub(): Bot
	kit.configure('world = "hub"\nplates = [[1, 5, 0], [2, 5, 0], [3, 5, 0]]')
	return kit.join("Ana")
end

local function happen(bot: Bot, event: string, x: number, tick: number, world: string?)
	kit.publish(`hub.{event}`, bot, { world = world or "hub", x = x, y = 5, z = 0, tick = tick })
end

test("a course in the hub goes by the hub's ticks, and by no other world's plates", function()
	local ana = in_hub()
	happen(ana, "plate", 1, 1000)
	happen(ana, "plate", 2, 1100)
	happen(ana, "plate", 3, 1101, "park")
	happen(ana, "plate", 3, 2203)
	expect.contains(ana:messages(), "in 1:00.15")
end)

for _, event in { "teleported", "left" } do
	test(`a run in the hub is over once they have {event}`, function()
		local ana = in_hub()
		happen(ana, "plate", 1, 0)
		happen(ana, "plate", 2, 10)
		happen(ana, event, 30, 11)
		happen(ana, "plate", 3, 12)
		expect.equal(ana:stored("times"), nil)
	end)
end
