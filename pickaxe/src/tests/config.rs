use super::kit;

fn error(config: &str) -> String {
    kit(config).start().err().expect("the config should be refused").to_string()
}

fn tier(level: u32, depth: u32, ores: &str) -> String {
    format!("[[mine.tiers]]\nlevel = {level}\nwidth = 9\ndepth = {depth}\nores = {{ {ores} }}\n")
}

#[test]
fn a_bad_value_is_refused_with_its_line() {
    assert!(error("\nprogression.exponent = -1").contains("line 2: -1 is not between 0 and 5"));
    assert!(error("mine.refill-percent = 0").contains("line 1: 0 is not between 1 and 100"));
    assert!(error("display.titel = true").contains("line 1: unknown field `titel`"));
}

#[test]
fn an_ore_must_be_a_block_to_stand_on_and_dig() {
    assert!(error(&tier(1, 5, "cheese = 1")).contains("line 5: there is no block called `cheese`"));
    for block in ["bedrock", "water", "air"] {
        let error = error(&tier(1, 5, &format!("{block} = 1")));
        assert!(error.contains(&format!("line 5: `{block}` cannot be an ore")), "{error}");
    }
}

#[test]
fn tiers_must_make_a_mine_for_every_level() {
    assert!(error("mine.tiers = []").contains("`level = 1`"));
    assert!(error(&tier(2, 5, "stone = 1")).contains("`level = 1`"));
    assert!(error(&tier(1, 5, "stone = 1").repeat(2)).contains("a higher `level`"));
    assert!(error(&tier(1, 9, "stone = 1")).contains("a `depth` below its `width`"));
    assert!(error(&tier(1, 5, "")).contains("has no `ores`"));
}
