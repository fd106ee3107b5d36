//! Several modules of one type, named by an owner's files.

use serde::{Deserialize, Serialize};
use vestibule_api::testkit::Kit;
use vestibule_api::*;

struct Counters;

impl Module for Counters {
    const NAME: &'static str = "counters";
    const FILES: &'static [File] = &[File::new("counters.toml", "")];
    type Config = serde::de::IgnoredAny;

    fn new(_: Self::Config, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        for Document { name, contents, .. } in setup.read_folder("counters")? {
            let file = format!("counters/{name}.toml");
            setup.submodule(&name, &file, |setup| Counter::new(contents, setup))?;
        }
        Ok(Self)
    }
}

#[derive(Deserialize)]
struct Counter {
    step: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Count(u32);

impl Record for Count {
    const NAME: &'static str = "count";
}

impl Module for Counter {
    const NAME: &'static str = "counter";
    const FILES: &'static [File] = &[];
    type Config = Self;

    fn new(counter: Self, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        setup.depends_on(&counter.step);
        setup.record_named::<Count>(&setup.name());
        setup.command(Command::new(&setup.name()).run(|counter: &mut Self, cx, call| {
            let name = cx.module_name();
            call.player.update(|ledger| ledger.record_named::<Count>(&name).0 += counter.step);
            counter.step *= 2;
            Ok(())
        }));
        Ok(counter)
    }
}

fn counts(kit: &mut Kit, player: &Player) -> [u32; 2] {
    ["a", "b"].map(|name| {
        kit.command(player, name);
        player.record_named::<Count>(name).0
    })
}

#[test]
fn each_has_its_own_records_and_reloads_alone_and_is_off_with_its_parent() {
    let kit = Kit::builder().module::<Counters>().backend("quiet", &["counters"]);
    let kit = kit.file("counters/a.toml", "step = 1").file("counters/b.toml", "step = 1");
    let mut kit = kit.start().unwrap();
    let ana = kit.join("Ana");
    assert_eq!(counts(&mut kit, &ana), [1, 1]);

    kit.edit("counters/b.toml", "step = 10");
    kit.reload().unwrap();
    assert_eq!(counts(&mut kit, &ana), [3, 11]);

    kit.restart();
    let ana = kit.join("Ana");
    kit.module(|_: &mut Counters, cx| cx.send_to_server(&ana, "quiet")).unwrap();
    assert_eq!(counts(&mut kit, &ana), [3, 11]);

    kit.edit("counters/counters.toml", "step = 1");
    assert!(kit.reload().unwrap_err().to_string().contains("two modules have the name"));
}
