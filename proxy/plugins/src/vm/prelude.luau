--!nonstrict
-- Runs in each VM before it is sandboxed. Time is checked only between instructions, so this
-- bounds the library functions that could run for long.

local MOST_STEPS = 2 ^ 24

local strings, tables = string :: any, table :: any

for _, name in { "find", "match", "gmatch", "gsub", "split" } do
	local search = strings[name]
	strings[name] = function(subject: any, pattern: any, ...: any): ...any
		if type(subject) == "string" and type(pattern) == "string" and #subject * #pattern > MOST_STEPS then
			error("the string and the pattern are too long to search", 2)
		end
		return search(subject, pattern, ...)
	end
end

local sort = table.sort
function tables.sort(list: { any }, before: ((any, any) -> boolean)?)
	sort(list, function(a: any, b: any): boolean
		return if before then before(a, b) else a < b
	end)
end

tables.foreach, tables.foreachi = nil, nil

-- Makes a function that waits out of the host's function that starts the work.
return function(start: (...any) -> ()): (...any) -> ...any
	return function(...: any): ...any
		if not coroutine.isyieldable() then
			error("this call waits, so it cannot be made in a transaction, a sort or a required file", 2)
		end
		start(...)
		return coroutine.yield()
	end
end
