//! A line that a player types, completed and run through a command with every kind of argument.

#![no_main]

use std::cell::RefCell;
use std::collections::BTreeMap;

use vestibule_api::testkit::Kit;
use vestibule_api::{Argument, Command, ConfigError, File, Module, Permission, Player, Setup};

const STAFF: Permission = Permission::staff("shop.staff");

/// A kit keeps every message, so it is replaced after this many.
const MESSAGES_PER_KIT: usize = 1000;

thread_local! {
    static PROXY: RefCell<(Kit, Player)> = RefCell::new(start());
}

libfuzzer_sys::fuzz_target!(|line: &str| {
    PROXY.with_borrow_mut(|proxy| {
        let (kit, player) = proxy;
        assert!(!kit.complete(player, line).contains(&"close".to_owned()));
        kit.command(player, line);
        assert!(!kit.module(|shop: &mut Shop, _| shop.overstepped));
        if kit.view(player).messages().len() > MESSAGES_PER_KIT {
            *proxy = start();
        }
    });
});

fn start() -> (Kit, Player) {
    let mut kit = Kit::new::<Shop>();
    let player = kit.join("Ana");
    (kit, player)
}

/// A panic in a handler is caught, so the handlers leave word here.
struct Shop {
    overstepped: bool,
}

impl Module for Shop {
    const NAME: &'static str = "shop";
    const FILES: &'static [File] = &[File::new("shop.toml", "")];
    type Config = BTreeMap<String, bool>;

    fn new(_: Self::Config, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        let amount = Command::argument("amount", Argument::integer(1..=64));
        let amount = amount.run(|shop: &mut Self, _, call| {
            shop.overstepped |= !matches!(call.integer("amount"), Some(1..=64));
            Ok(())
        });
        let ware = Command::argument("ware", Argument::one_of(["axe", "İş"])).then(amount);
        let note = Command::argument("note", Argument::rest()).run(|_, _, _| Ok(()));
        let friend = Command::argument("friend", Argument::player()).then(note);
        let close = Command::new("close").requires(STAFF).run(|shop: &mut Self, _, _| {
            shop.overstepped = true;
            Ok(())
        });
        let shop = Command::new("shop")
            .alias("s")
            .then(Command::new("buy").then(ware))
            .then(Command::new("gift").then(friend))
            .then(close)
            .then(Command::argument("name", Argument::word()));
        setup.command(shop);
        Ok(Self { overstepped: false })
    }
}
