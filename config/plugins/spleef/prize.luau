--!strict
-- Pays a winner. The day's count and the deposit are one write, so neither happens without the other.

local settings = require("./settings")

return function(winner: Player)
	local is_paid, reason = vestibule.transact(winner, function(ledger: Ledger)
		local today = os.time() // 86400
		local prizes: number = if ledger:get("day") == today then ledger:get("prizes") else 0
		if prizes >= settings.prizes_per_day then
			ledger:refuse(tr("no-prize.limit", { limit = settings.prizes_per_day }))
		end
		ledger:set("day", today)
		ledger:set("prizes", prizes + 1)
		ledger:deposit(settings.currency, settings.prize)
	end)
	if is_paid then
		winner:message(tr("prize", { amount = settings.prize }))
	else
		winner:refuse(reason)
	end
end
