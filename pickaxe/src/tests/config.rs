use super::{assert_has, kit};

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
fn lists_that_cannot_work_are_refused() {
    let skill = |id, needs| {
        format!(
            "{{ id = '{id}', icon = 'book', cost = 1, ranks = 1, bonus = {{}}, requires = [{needs}] }}"
        )
    };
    let tree = |skills: &[String]| {
        format!(
            "skill-tree.branches = [{{ id = 'a', icon = 'book', skills = [{}] }}]",
            skills.join(",")
        )
    };
    let faults = [
        (tree(&[skill("x", "'y'"), skill("y", "'x'")]), "the skill `x` requires one that"),
        (tree(&[skill("x", "'z'")]), "the skill `x` requires one that is not listed"),
        (tree(&[skill("x", ""), skill("x", "")]), "two skills have the id `x`"),
        ("crystals.slot-levels = [9, 3]".into(), "lowest first"),
        ("crystals.tiers = []".into(), "one tier at least"),
        (tier(1, 5, "obsidian = 1"), "`obsidian` is not in `economy.prices`"),
        ("enchants.nuke.price.currency = 'gems'".into(), "unknown variant `gems`"),
        ("enchants.nook.max-level = 1".into(), "unknown variant `nook`"),
        ("disenchant.refund-percent = 101".into(), "101 is not between 0 and 100"),
        ("skins = [{ material = 'stick' }]".into(), "`stick` cannot be a material"),
    ];
    for (config, cause) in faults {
        assert_has(&error(&config), cause);
    }
}

#[test]
fn a_menu_that_cannot_be_drawn_is_refused() {
    let faults = [
        ("pages.main.rows = 5", "`pages.main` has 5 rows, so it has no slot"),
        ("pages.pets.buttons.back.slot = 11", "`pages.pets` uses slot 11 twice"),
        ("pages.pets.grid = [[]]", "a slot in every line"),
        ("pages.main.buttons.shop.slot = 1", "line 1: unknown variant `shop`"),
    ];
    for (layout, cause) in faults {
        let error = kit("").file("menus/pickaxe.toml", layout).start().err().unwrap().to_string();
        assert_has(&error, "menus/pickaxe.toml");
        assert_has(&error, cause);
    }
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
