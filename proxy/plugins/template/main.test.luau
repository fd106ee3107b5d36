--!strict
-- `vestibule plugin test example` runs these, with no server and no client.

test("/example greets the player by name", function()
	local ana = kit.join("Ana")
	expect.equal(ana:command("example"), "Hello, Ana!")
end)

test("it speaks their language", function()
	local ana = kit.join("Ana")
	ana:speak("es")
	expect.equal(ana:command("example"), "¡Hola, Ana!")
end)
