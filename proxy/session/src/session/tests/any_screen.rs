//! Whoever shows what in whatever order, the client shows what should win, and no window is lost
//! or answered twice.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use vestibule_api::{ActionBar, BarColor, BossBar, Priority, Sidebar, Text};
use vestibule_model::Answer;
use vestibule_module::{Show, Ticket};
use vestibule_wire::packet::{ClientboundPlay, ServerboundPlay};

use super::peers::string;
use super::rig::{Rig, dialog, menu};
use super::screen::{Screen, Window, label};
use crate::session::Event;

type Owner = &'static str;

#[derive(Clone, Copy, Debug)]
enum Step {
    Module(Owner, Wish),
    Backend(Word),
    /// A press on the open dialog, or a click in the open chest.
    Use,
    RepeatLastPress,
    CloseChest,
    Switch {
        to_backend: bool,
    },
    Second,
}

#[derive(Clone, Copy, Debug)]
enum Wish {
    Bar(bool),
    Sidebar(Option<Priority>),
    ActionBar(Option<Priority>),
    Open(Kind),
    Close,
    Forget,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Menu,
    Dialog,
    DialogWithNoEscape,
}

#[derive(Clone, Copy, Debug)]
enum Word {
    Sidebar(bool),
    ActionBar,
    Chest,
    Dialog,
    Bare(ClientboundPlay),
}

fn step() -> impl Strategy<Value = Step> {
    use prop::sample::select;
    let priority = || prop::option::of(select(&[Priority::Low, Priority::Normal, Priority::High]));
    let wish = prop_oneof![
        1 => any::<bool>().prop_map(Wish::Bar),
        2 => priority().prop_map(Wish::Sidebar),
        2 => priority().prop_map(Wish::ActionBar),
        4 => select(&[Kind::Menu, Kind::Dialog, Kind::DialogWithNoEscape]).prop_map(Wish::Open),
        2 => select(&[Wish::Close, Wish::Forget]),
    ];
    let closing =
        [ClientboundPlay::ClearDialog, ClientboundPlay::ContainerClose, ClientboundPlay::Respawn];
    let word = prop_oneof![
        any::<bool>().prop_map(Word::Sidebar),
        select(&[Word::ActionBar, Word::Chest, Word::Dialog]),
        select(closing.map(Word::Bare).to_vec()),
    ];
    prop_oneof![
        8 => (select(&["a", "b", "c"]), wish).prop_map(|(owner, wish)| Step::Module(owner, wish)),
        6 => word.prop_map(Step::Backend),
        5 => select(&[Step::Use, Step::RepeatLastPress, Step::CloseChest, Step::Second]),
        1 => prop::bool::weighted(0.7).prop_map(|to_backend| Step::Switch { to_backend }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: prop::test_runner::RngSeed::Fixed(775),
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_client_shows_what_should_win(steps in prop::collection::vec(step(), 0..80)) {
        let (mut rig, mut screen, mut wanted) = (Rig::on_backend(), Screen::default(), Wanted::default());
        for step in steps {
            wanted.number += 1;
            wanted.take(step, &mut rig, &mut screen);
            rig.settle();
            rig.client.seen.drain(..).for_each(|(id, body)| screen.receive(id, &body));
            rig.events.drain(..).for_each(|event| wanted.hear(event));
            wanted.check_hud(&screen);
            wanted.check_window(&screen);
        }
    }
}

/// What everyone has asked for, each thing by the number of the step that showed it.
#[derive(Default)]
struct Wanted {
    number: u64,
    bars: BTreeMap<Owner, u64>,
    sidebars: Claims,
    action_bars: Claims,
    /// Until its owner closes it, or is told that it has closed.
    windows: BTreeMap<Owner, (u64, Kind)>,
    answered: BTreeSet<u64>,
    /// What this step must be answered with.
    awaited: Option<u64>,
    last_press: Option<Vec<u8>>,
    backend: Backend,
}

#[derive(Default)]
struct Backend {
    sidebar: Option<u64>,
    /// With the seconds that it has left.
    action_bar: Option<(u64, u64)>,
    window: Option<(u64, Word)>,
}

/// Oldest first.
#[derive(Default)]
struct Claims(Vec<(Owner, Priority, u64)>);

impl Wanted {
    fn take(&mut self, step: Step, rig: &mut Rig, screen: &mut Screen) {
        match (step, screen.window.clone()) {
            (Step::Module(owner, wish), _) => rig.show(owner, self.wish(owner, wish)),
            (Step::Backend(word), _) if rig.backend.is_some() => self.say(word, rig),
            (Step::Use, Some(Window::Dialog { number, press })) => {
                if self.backend.window.take().is_some() {
                    screen.window = None;
                } else if !self.answered.contains(&number) {
                    (self.awaited, self.last_press) = (Some(number), Some(press.clone()));
                }
                rig.client_sends(ServerboundPlay::CustomClickAction, &press);
            }
            (Step::Use, Some(Window::Chest { number, id })) => {
                self.awaited = self.backend.window.is_none().then_some(number);
                rig.client_sends(ServerboundPlay::ContainerClick, &[id, 0, 0, 4, 0, 0, 0, 0]);
            }
            (Step::RepeatLastPress, _) => {
                let press = self.last_press.iter();
                press.for_each(|press| rig.client_sends(ServerboundPlay::CustomClickAction, press));
            }
            (Step::CloseChest, Some(Window::Chest { id, .. })) => {
                (screen.window, self.backend.window) = (None, None);
                rig.client_sends(ServerboundPlay::ContainerClose, &[id]);
            }
            (Step::Switch { to_backend }, _) => {
                if to_backend {
                    rig.go_to_backend()
                } else {
                    rig.go_to_world()
                }
                self.backend = Backend::default();
            }
            (Step::Second, _) => {
                let theirs = &mut self.backend.action_bar;
                *theirs = theirs.map(|(number, left)| (number, left - 1)).filter(|bar| bar.1 > 0);
                screen.pass_a_second();
                rig.wait(1);
            }
            _ => {}
        }
    }

    fn wish(&mut self, owner: Owner, wish: Wish) -> Show {
        let (number, text) = (self.number, Text::plain(label(self.number)));
        match wish {
            Wish::Bar(wanted) => {
                self.bars.remove(owner);
                self.bars.extend(wanted.then_some((owner, number)));
                Show::Bar(String::new(), wanted.then(|| BossBar::new(text, 1.0, BarColor::Red)))
            }
            Wish::Sidebar(priority) => {
                self.sidebars.set(owner, priority, number);
                Show::Sidebar(priority.map(|priority| Sidebar::new(text).priority(priority)))
            }
            Wish::ActionBar(priority) => {
                self.action_bars.set(owner, priority, number);
                Show::ActionBar(priority.map(|priority| ActionBar::new(text).priority(priority)))
            }
            Wish::Open(kind) => {
                self.windows.insert(owner, (number, kind));
                self.backend.window = None;
                match kind {
                    Kind::Menu => menu(number, text),
                    _ => dialog(number, text, kind == Kind::Dialog),
                }
            }
            Wish::Close => Show::Close(Ticket(self.windows.remove(owner).map_or(0, |w| w.0))),
            Wish::Forget => {
                for wish in [Wish::Bar(false), Wish::Sidebar(None), Wish::ActionBar(None)] {
                    self.wish(owner, wish);
                }
                self.windows.remove(owner);
                Show::Forget
            }
        }
    }

    fn say(&mut self, word: Word, rig: &mut Rig) {
        let (number, text, backend) = (self.number, string(&label(self.number)), &mut self.backend);
        match word {
            Word::Sidebar(wanted) => {
                let name = string("theirs");
                if backend.sidebar.take().is_some() {
                    rig.backend_sends(ClientboundPlay::SetObjective, &[&name[..], &[1]].concat());
                }
                if wanted {
                    backend.sidebar = Some(number);
                    rig.backend_sends(
                        ClientboundPlay::SetObjective,
                        &[&name[..], &[0], &text].concat(),
                    );
                    rig.backend_sends(
                        ClientboundPlay::SetDisplayObjective,
                        &[&[1], &name[..]].concat(),
                    );
                }
            }
            Word::ActionBar => {
                backend.action_bar = Some((number, 3));
                rig.backend_sends(ClientboundPlay::SetActionBarText, &text);
            }
            Word::Chest | Word::Dialog => {
                let is_chest = matches!(word, Word::Chest);
                let id = if is_chest {
                    ClientboundPlay::OpenScreen
                } else {
                    ClientboundPlay::ShowDialog
                };
                backend.window = Some((number, word));
                rig.backend_sends(id, &[&[1], &text[..]].concat());
            }
            Word::Bare(id) => {
                let closes_any = id != ClientboundPlay::ClearDialog;
                backend.window.take_if(|(_, open)| closes_any || matches!(open, Word::Dialog));
                rig.backend_sends(id, &[]);
            }
        }
    }

    fn hear(&mut self, event: Event) {
        assert!(!matches!(event, Event::Fault(_) | Event::BackendLost(..)));
        let Event::Answer(_, Ticket(number), answer) = event else { return };
        assert!(self.windows.values().any(|window| window.0 == number), "{number} is not open");
        assert!(!self.answered.contains(&number), "{number} is answered twice");
        if answer == Answer::Closed {
            return self.windows.retain(|_, window| window.0 != number);
        }
        assert_eq!(self.awaited.take(), Some(number), "the player did not do that");
        self.answered.extend(matches!(answer, Answer::Button { .. }).then_some(number));
    }

    fn check_hud(&self, screen: &Screen) {
        let bars: BTreeSet<_> = screen.bars.values().collect();
        assert_eq!((bars, screen.bars.len()), (self.bars.values().collect(), self.bars.len()));

        let theirs = self.backend.sidebar;
        assert_eq!(screen.sidebar(), self.sidebars.winner(theirs.is_some()).or(theirs));

        let shown = screen.action_bar.map(|(number, _)| number);
        let theirs = self.backend.action_bar.map(|(number, _)| number);
        match self.action_bars.winner(theirs.is_some()) {
            Some(ours) => assert_eq!(shown, Some(ours)),
            // One that we covered when it came is not kept for the rest of its three seconds.
            None => assert!(shown == theirs || (shown.is_none() && theirs != Some(self.number))),
        }
    }

    fn check_window(&self, screen: &Screen) {
        assert_eq!(self.awaited, None, "a press or click went unanswered");
        let shown = screen.window.as_ref().map(Window::number);
        let (answered, open): (Vec<_>, Vec<_>) =
            self.windows.values().partition(|(number, _)| self.answered.contains(number));
        let newest = open.iter().map(|&&(number, _)| number).max();
        let winner = self.backend.window.map(|(number, _)| number).or(newest);
        // An answered dialog may hold the screen, or keep it empty, until its owner closes it.
        let is_held = self.backend.window.is_none()
            && answered.iter().any(|&&(number, _): &&(u64, Kind)| {
                Some(number) > newest && shown.is_none_or(|shown| shown == number)
            });
        assert!(is_held || shown == winner, "it shows {shown:?}, and not {winner:?}");
        for (number, kind) in open {
            assert!(
                shown == Some(*number) || *kind == Kind::DialogWithNoEscape,
                "{number} is lost"
            );
        }
    }
}

impl Claims {
    fn set(&mut self, owner: Owner, priority: Option<Priority>, number: u64) {
        let place = self.0.iter().position(|claim| claim.0 == owner);
        let replaced = place.map_or(self.0.len()..self.0.len(), |place| place..place + 1);
        self.0.splice(replaced, priority.map(|priority| (owner, priority, number)));
    }

    fn winner(&self, backend_wants_it: bool) -> Option<u64> {
        let ranks = [Priority::High, Priority::Normal, Priority::Low];
        let mut ranks = ranks.iter().take(if backend_wants_it { 2 } else { 3 });
        ranks.find_map(|rank| self.0.iter().rfind(|claim| claim.1 == *rank)).map(|claim| claim.2)
    }
}
