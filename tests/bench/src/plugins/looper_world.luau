--!strict
-- Loops for 12 of its 15 ms in every tick, and after five seconds, for ever.

world.on_tick(function()
	local ending = if vestibule.ticks() < 100 then os.clock() + 0.012 else math.huge
	repeat
		local now = os.clock()
	until now > ending
end)
