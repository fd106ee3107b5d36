--!strict
-- The rules of a run, wherever the course is. Times are in the ticks of the world that has the course.

local course = require("./course")

type Run = {
	started: number,
	-- The same moment by this script's own clock, for the bar.
	shown_from: number,
	-- The last of the plates that counted.
	reached: number,
}

local plates = course.plates
local running: { [Player]: Run } = {}
local runs = {}

function runs.format(ticks: number): string
	return string.format("%d:%02d.%02d", ticks // 1200, ticks // 20 % 60, ticks % 20 * 5)
end

local function show(player: Player, run: Run)
	local seconds = (vestibule.ticks() - run.shown_from) // 20
	local time = string.format("%d:%02d", seconds // 60, seconds % 60)
	local title = tr("bar", { time = time, reached = run.reached - 1, count = #plates - 2 })
	player:bar("run", { title = title, progress = (run.reached - 1) / (#plates - 1), color = "green" })
	player:waypoint("next", plates[run.reached + 1], "#ffd54f")
end

-- Ends their run with no time, if they have one.
function runs.stop(player: Player, reason: Text?)
	if running[player] and reason then
		player:message(reason)
		player:sound("block.note_block.bass")
	end
	running[player] = nil
	player:bar("run", nil)
	player:waypoint("next", nil)
end

local function finish(player: Player, ticks: number)
	runs.stop(player)
	local best: number? = player:get(course.board)
	local values = { time = runs.format(ticks), best = runs.format(best or ticks) }
	if best and best <= ticks then
		player:title(values.time, tr("your-best", values))
		player:sound("entity.player.levelup")
	else
		player:set(course.board, ticks)
		player:title(values.time, tr("new-best"))
		player:sound("ui.toast.challenge_complete")
	end
	player:message(tr("finished", values))
	local rank = vestibule.submit(course.board, player, ticks, values.time)
	if rank then
		player:message(tr("ranked", { rank = rank }))
	end
end

-- They have stepped on a plate. Only the start and the next in order count.
function runs.step(player: Player, at: vector, tick: number)
	local plate, run = table.find(plates, at), running[player]
	if not plate or (run and plate > 1 and plate <= run.reached) then
		return
	elseif plate == 1 then
		if not run then
			player:message(tr("started"))
		end
		running[player] = { started = tick, shown_from = vestibule.ticks(), reached = 1 }
		player:title("", tr("go"), 15)
		player:sound({ kind = "block.note_block.pling", pitch = 2 })
		show(player, running[player])
	elseif not run or plate > run.reached + 1 then
		player:title("", if run then tr("missed", { number = run.reached }) else tr("not-started"))
		player:sound("block.note_block.bass")
	elseif plate == #plates then
		finish(player, tick - run.started)
	else
		run.reached = plate
		player:title("", tr("checkpoint", { number = plate - 1, time = runs.format(tick - run.started) }), 25)
		player:sound("entity.experience_orb.pickup")
		show(player, run)
	end
end

-- Where a runner goes back to. The clock does not stop for that.
function runs.checkpoint(player: Player): vector?
	local run = running[player]
	return if run then plates[run.reached] + vector.create(0.5, 0, 0.5) else nil
end

vestibule.every(5, function()
	for player, run in running do
		show(player, run)
	end
end)

return runs
