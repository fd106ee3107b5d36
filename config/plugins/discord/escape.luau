--!strict
-- Makes text that Discord shows as it was typed: on one line, with no Markdown, mention or link.

local LONGEST = 300

-- Control characters, line separators, and those that turn text around.
local function is_hidden(code: number): boolean
	return code < 0x20
		or (code >= 0x7f and code <= 0x9f)
		or (code >= 0x2028 and code <= 0x202e)
		or (code >= 0x2066 and code <= 0x2069)
end

return function(typed: string): string
	local letters: { string } = {}
	for _, code in utf8.codes(typed) do
		if #letters == LONGEST then
			table.insert(letters, "…")
			break
		end
		table.insert(letters, if is_hidden(code) then " " else utf8.char(code))
	end
	-- After a backslash, any punctuation stands for itself.
	return (table.concat(letters):gsub("%p", "\\%0"))
end
