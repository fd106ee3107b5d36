--!strict
-- config.toml says what these mean.

local settings = vestibule.config({
	min_players = 2,
	max_players = 16,
	queue_seconds = 15,
	crumble_seconds = 60,
	prize = 100,
	currency = "money",
	prizes_per_day = 10,
	build = "",
	floor = "snow_block",
})

assert(
	2 <= settings.min_players and settings.min_players <= settings.max_players and settings.max_players <= 16,
	"`min-players` and `max-players` in config.toml go from 2 to 16, the smaller first"
)
assert(settings.prize >= 0 and settings.prize % 1 == 0, "`prize` in config.toml is a whole number, from 0")

return settings
