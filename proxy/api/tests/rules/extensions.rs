//! One module adds to another.

use vestibule_api::testkit::Kit;
use vestibule_api::{Call, Extension};

use crate::probe::{Probe, Probes, Script, probe, proxy_with};

probe!(Inn, "inn", |setup| {
    setup.extension_point("dish", 1, read_dish, |inn, _, dishes| {
        inn.note(format!("{dishes:?}")).unwrap();
    });
});
probe!(Cook, "cook", |setup| {
    let soup = Extension::new("soup").setting("price", 3);
    setup.extend("inn.dish", soup, |cook, _, call| cook.note(call.player.name()));
});
probe!(Careless, "careless", |setup| {
    setup.extend("inn.dish", Extension::new("stew"), |_, _, _| Ok(()));
    setup.extend("inn.drink", Extension::new("ale"), |_, _, _| Ok(()));
    for name in ["pie", "pie", "tart"] {
        setup.extend("inn.dish", Extension::new(name).setting("price", 1), |_, _, _| Ok(()));
    }
});

fn read_dish(dish: &Extension) -> Result<String, String> {
    let price = dish.settings.get("price").ok_or("it has no price")?;
    Ok(format!("{} for {price}", dish.id()))
}

fn inn_with<S: Script>() -> Result<Kit, String> {
    let kit = Kit::builder().module::<Probe<Inn>>().module::<Probe<S>>();
    kit.start().map_err(|error| error.to_string())
}

#[test]
fn a_point_hears_of_its_extensions_at_the_start_and_at_each_change() {
    let mut kit = inn_with::<Cook>().unwrap();
    let soup = [r#"["cook.soup for 3"]"#];
    assert_eq!(kit.notes(Inn), soup);
    for (file, contents, heard) in [
        ("cook.toml", "enabled = false", &["[]"][..]),
        ("cook.toml", "enabled = false", &[]),
        ("cook.toml", "", &soup),
        ("cook.toml", "", &[]),
        ("inn.toml", "changed = true", &soup),
    ] {
        kit.edit(file, contents);
        kit.reload().unwrap();
        assert_eq!(kit.notes(Inn), heard);
    }
}

#[test]
fn only_the_point_s_module_runs_the_handler() {
    let mut kit = inn_with::<Cook>().unwrap();
    let ana = kit.join("Ana");
    kit.with(Inn, |_, cx| cx.run_extension("dish", "cook.soup", Call::new(&ana)));
    kit.with(Cook, |_, cx| cx.run_extension("dish", "cook.soup", Call::new(&ana)));
    assert_eq!(kit.notes(Cook), ["Ana joined", "Ana"]);
}

#[test]
fn a_bad_extension_is_its_own_module_s_fault_but_a_missing_module_is_none() {
    let faults = inn_with::<Careless>().err().unwrap();
    for fault in [
        "careless.toml",
        "`careless.stew` to `inn.dish`: it has no price",
        "`inn` takes no such additions",
        "`careless.pie` to `inn.dish`: it is there already",
        "`careless.tart` to `inn.dish`: all modules together may add 1",
    ] {
        assert!(faults.contains(fault), "{faults}");
    }
    assert!(proxy_with::<Cook>().0.has_module::<Probe<Cook>>());
}
