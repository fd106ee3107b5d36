use vestibule_api::testkit::Kit;
use vestibule_api::{Button, Dialog, Field, Menu, Player, Refusal, Text, Value, item};

use crate::probe::{Game, Probe, Probes, Rival, Room, proxy};

fn noting(label: &'static str) -> Button<Probe<Game>> {
    Button::new(label, move |game: &mut Probe<Game>, _, _| game.note(label))
}

fn show(kit: &mut Kit, player: &Player, dialog: Dialog<Probe<Game>>) {
    kit.with(Game, |_, cx| {
        cx.screen(player).dialog(dialog);
    });
}

fn show_form(kit: &mut Kit, player: &Player) {
    let form = Dialog::new("Form")
        .field(Field::text("team-name", "Name", "", 5))
        .field(Field::flag("hard", "Hard", false))
        .field(Field::choice("map", "Map", [("ice", Text::plain("Ice"))]))
        .field(Field::slider("size", "Size", 1.0..=4.0, 1.0))
        .button(Button::new("Go", |game: &mut Probe<Game>, _, call| {
            let (name, hard) = (call.text("team-name").unwrap(), call.flag("hard").unwrap());
            let (map, size) = (call.text("map").unwrap(), call.number("size").unwrap());
            game.note(format!("{name} {hard} {map} {size}"))
        }));
    show(kit, player, form);
}

fn answers(map: &str) -> [(&'static str, Value); 4] {
    [("team-name", "Reds".into()), ("hard", true.into()), ("map", map.into()), ("size", 2.0.into())]
}

#[test]
fn a_button_runs_its_own_callback_and_closes_the_dialog() {
    let (mut kit, ana) = proxy();
    let dialog = Dialog::new("Pick").text("One of two").button(noting("A")).button(noting("B"));
    show(&mut kit, &ana, dialog);
    assert_eq!(kit.view(&ana).dialog().unwrap(), "Pick\nOne of two");
    assert_eq!(kit.view(&ana).buttons(), ["A", "B", "Close"]);
    kit.press(&ana, "B");
    assert_eq!((kit.notes(Game), kit.view(&ana).dialog()), (vec!["B".to_owned()], None));
}

#[test]
fn a_callback_can_open_the_next_dialog_or_refuse() {
    let (mut kit, ana) = proxy();
    let next = Button::new("Next", |_, cx, call| {
        let pay = Button::new("Pay", |_, _, _| Err(Refusal::Overflow));
        cx.screen(&call.player).dialog(Dialog::new("Second").button(pay));
        Ok(())
    });
    show(&mut kit, &ana, Dialog::new("First").button(next));
    kit.press(&ana, "Next");
    assert_eq!(kit.view(&ana).dialog().unwrap(), "Second");
    kit.press(&ana, "Pay");
    assert_eq!(kit.last_message(&ana), "That is more than a balance can hold.");
}

#[test]
fn answers_arrive_under_their_fields_names() {
    let (mut kit, ana) = proxy();
    show_form(&mut kit, &ana);
    kit.submit(&ana, "Go", &answers("ice"));
    assert_eq!(kit.notes(Game), ["Reds true ice 2"]);
}

#[test]
#[should_panic(expected = "cannot give those answers")]
fn an_answer_that_no_field_offers_reaches_no_callback() {
    let (mut kit, ana) = proxy();
    show_form(&mut kit, &ana);
    kit.submit(&ana, "Go", &answers("lava"));
}

#[test]
fn the_exit_runs_when_pressed_or_pushed_aside_but_not_when_its_owner_moves_on() {
    let (mut kit, ana) = proxy();
    let dialog = |exit| Dialog::new("Sure?").exit(noting(exit));
    show(&mut kit, &ana, dialog("pressed"));
    kit.press(&ana, "pressed");
    show(&mut kit, &ana, dialog("replaced"));
    show(&mut kit, &ana, dialog("closed"));
    kit.with(Game, |_, cx| {
        cx.screen(&ana).close();
    });
    show(&mut kit, &ana, dialog("pushed aside"));
    kit.with(Rival, |_, cx| {
        cx.screen(&ana).dialog(Dialog::new("Rival's"));
    });
    kit.with(Game, |_, cx| {
        cx.screen(&ana).close();
    });
    assert_eq!(kit.notes(Game), ["pressed", "pushed aside"]);
    assert_eq!(kit.view(&ana).dialog().unwrap(), "Rival's");
}

#[test]
fn a_dialog_without_escape_has_no_close_unless_that_would_trap() {
    let (mut kit, ana) = proxy();
    show(&mut kit, &ana, Dialog::new("Choose").button(noting("A")).without_escape());
    assert_eq!(kit.view(&ana).buttons(), ["A"]);
    show(&mut kit, &ana, Dialog::new("Empty").without_escape());
    assert_eq!(kit.view(&ana).buttons(), ["Close"]);
}

#[test]
fn a_menu_stays_open_and_only_its_buttons_answer() {
    let (mut kit, ana) = proxy();
    let menu = Menu::<Probe<Game>>::new("Chest", 1)
        .button(0, item!("apple"), |game, _, click| game.note(click.player.name()))
        .button(1, item!("apple"), |game, _, _| game.note("covered"))
        .item(1, item!("bread"))
        .item(9, item!("bread"));
    kit.with(Game, |_, cx| {
        cx.screen(&ana).menu(menu);
    });
    [0, 1, 2, 9, 0].into_iter().for_each(|slot| kit.click(&ana, slot));
    assert_eq!(kit.notes(Game), ["Ana", "Ana"]);
    let slots = kit.view(&ana).menu().unwrap();
    assert_eq!((slots.len(), slots.iter().flatten().count()), (9, 2));
}

#[test]
fn a_world_s_window_goes_when_its_player_does() {
    let (mut kit, ana) = proxy();
    kit.play(Game, &ana).unwrap();
    kit.world(&ana, |_: &mut Room<Game>, cx| {
        cx.screen(&ana).menu(Menu::new("Chest", 1));
    });
    assert!(kit.view(&ana).menu().is_some());
    kit.with(Game, |_, cx| cx.dismiss(&ana));
    assert!(kit.view(&ana).menu().is_none());
}
