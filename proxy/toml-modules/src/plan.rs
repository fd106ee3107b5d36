//! Working out all that a list of actions comes to, before any of it is done.

use vestibule_api::rand::seq::IndexedRandom;
use vestibule_api::serde_json::Value as Json;
use vestibule_api::{Call, Located, Player, Refusal, Rng, Sound, Text, Value, tr};

use crate::delivery::Errand;
use crate::format::{Condition, Deed, Formulas, Phrase, Span, Step, Words};
use crate::formula::{Facts, Formula, Test, as_number, number};
use crate::mute;
use crate::rolls::Rolls;
use crate::saved::{Change, Changes, to_json};
use crate::scope::{Frame, Situation, Sums, cooldown_key};
use crate::stakes::Stakes;
use crate::windows::Window;

/// What `to` and `permission` call all players.
pub(crate) const EVERYONE: &str = "everyone";

pub(crate) struct Plan {
    pub(crate) situation: Situation,
    /// What another player is paid.
    pub(crate) gift: Option<(Player, Sums)>,
    pub(crate) errands: Vec<Errand>,
    pub(crate) destination: Option<String>,
    /// What happens once all the rest has.
    pub(crate) effects: Vec<Effect>,
    /// Whether it takes from a variable, and whether it begins a cooldown.
    spends: bool,
    cools_down: bool,
    /// A variable that had no room for what was added, and whether any other got what it was given.
    full: Option<String>,
    gains: bool,
    depth: u32,
    actions: u32,
    rolls: Rolls,
}

pub(crate) enum Effect {
    /// With `None`, to everyone.
    Show(Option<Player>, Sight),
    Open(Window),
    Close,
    Act(String, Call),
    Kick(Text),
}

pub(crate) enum Sight {
    Message(Phrase),
    ActionBar(Phrase),
    Title(Phrase, Option<Phrase>),
    Sound(Sound),
}

/// Why nothing is done.
pub(crate) enum Stop {
    /// For a player who asked. One whom a trigger concerned is not troubled with it.
    Barred(Refusal),
    /// The same, for a reason that will pass.
    NotNow(Text),
    /// The file's own `refuse`.
    Refused(Text),
    /// For the owner to mend.
    Fault(String),
}

pub(crate) type Planned<T = ()> = Result<T, Stop>;

impl Plan {
    pub(crate) fn new(situation: Situation, rng: Rng) -> Self {
        Self {
            situation,
            gift: None,
            errands: Vec::new(),
            destination: None,
            effects: Vec::new(),
            spends: false,
            cools_down: false,
            full: None,
            gains: false,
            depth: 0,
            actions: 0,
            rolls: Rolls::new(rng),
        }
    }

    pub(crate) fn steps(&mut self, frame: &Frame, steps: &[Located<Step>]) -> Planned {
        let most = *self.situation.library.config.max_actions;
        for step in steps {
            self.actions += 1;
            if self.actions > most {
                return Err(format!("stopped after {most} actions, which is `max-actions`").into());
            }
            if self.holds(frame, &step.condition)? {
                self.step(frame, step)?;
            } else {
                self.steps(frame, &step.otherwise)?;
            }
        }
        Ok(())
    }

    pub(crate) fn holds(&self, frame: &Frame, condition: &Condition) -> Planned<bool> {
        Ok(condition.as_ref().map_or(Ok(true), |it| it.flag(&self.situation.scope(frame)))?)
    }

    /// Refuses while the cooldown under `key` lasts, and otherwise begins it.
    pub(crate) fn cool_down(
        &mut self,
        frame: &Frame,
        key: String,
        cooldown: Option<Span>,
        message: Option<&Words>,
    ) -> Planned {
        let Some(cooldown) = cooldown.filter(|_| !self.is_for_console()) else { return Ok(()) };
        if let Some(wait) = self.situation.wait(&key, cooldown).map(Span::shown) {
            let frame = frame.clone().with("wait", wait.as_str());
            let own = message.map(|words| self.situation.scope(&frame).text(words));
            return Err(own.unwrap_or_else(|| tr!("modules.cooldown", wait = wait)).into());
        }
        self.cools_down = true;
        self.store(key, (self.situation.now.as_millis() as u64).into());
        Ok(())
    }

    pub(crate) fn store(&mut self, key: String, after: Json) {
        let before = self.situation.saved.values.get(&key).cloned();
        self.situation.changes.insert(key, Change { before, after });
    }

    pub(crate) fn is_for_console(&self) -> bool {
        self.situation.player.id().is_nil()
    }

    /// Whether anything of the player's own changes.
    pub(crate) fn has_stakes(&self) -> bool {
        let Situation { changes, charges, pays, .. } = &self.situation;
        !(changes.is_empty() && charges.is_empty() && pays.is_empty()) || self.barters()
    }

    /// Whether it takes a number of items, and gives others or changes a variable for them.
    pub(crate) fn barters(&self) -> bool {
        self.errands.iter().any(Errand::takes_items)
            && (self.gains || self.errands.iter().any(Errand::gives_items))
    }

    /// Whether it charges, pays or spends, and so needs the backend to confirm each command.
    pub(crate) fn moves_value(&self) -> bool {
        self.spends || !(self.situation.charges.is_empty() && self.situation.pays.is_empty())
    }

    /// Due once it is worked out, or has been cancelled on the way.
    pub(crate) fn commit_rolls(&mut self, is_cancelled: bool) {
        if !self.is_for_console() {
            let may_fail = is_cancelled || self.has_stakes();
            self.rolls.commit(&mut self.situation, may_fail);
        }
    }

    /// What to undo if the one place that it sends the player to does not take them.
    pub(crate) fn entry_price(&self) -> Changes {
        let acts = self.effects.iter().filter(|it| matches!(it, Effect::Act(..))).count();
        let has_one_way = acts + usize::from(self.destination.is_some()) == 1;
        // A cooldown that keeps a player from pestering others has to stand.
        let own = Some(&self.situation.player);
        let tells_others =
            self.effects.iter().any(|it| matches!(it, Effect::Show(to, _) if to.as_ref() != own));
        match has_one_way && (self.spends || (self.cools_down && !tells_others)) {
            true => self.situation.changes.clone(),
            false => Changes::new(),
        }
    }

    /// Refuses a purchase of nothing but what the player has no room for.
    pub(crate) fn check_worth(&self) -> Planned {
        let Situation { charges, pays, .. } = &self.situation;
        let gets_more =
            self.gains || self.gift.is_some() || !(self.errands.is_empty() && pays.is_empty());
        match &self.full {
            Some(name)
                if (self.spends || !charges.is_empty()) && !gets_more && !self.hands_over() =>
            {
                Err(tr!("modules.full", name = name.as_str()).into())
            }
            _ => Ok(()),
        }
    }

    /// Files are checked for this when they are read, but not along every loop of actions.
    pub(crate) fn check_whole(&self) -> Planned {
        let stakes = Stakes {
            charges: !self.situation.charges.is_empty(),
            pays: !self.situation.pays.is_empty() || self.gift.is_some(),
            hands_over: self.hands_over(),
            commands: !self.errands.is_empty(),
            pays_another: self.gift.is_some(),
            ..Stakes::default()
        };
        stakes.clash(stakes).map_or(Ok(()), |cause| Err(cause.to_owned().into()))
    }

    pub(crate) fn hands_over(&self) -> bool {
        self.destination.is_some() || self.effects.iter().any(|it| matches!(it, Effect::Act(..)))
    }

    fn step(&mut self, frame: &Frame, step: &Located<Step>) -> Planned {
        let (scope, player) = (self.situation.scope(frame), &self.situation.player);
        let to = match step.to.as_deref().map(String::as_str) {
            None => Some(player.clone()),
            Some(EVERYONE) => None,
            Some(name) => match scope.value(name) {
                Some(Value::Player(other)) => Some(other),
                _ => return Err(format!("`to` names `{name}`, which is not a player").into()),
            },
        };
        mute::check(&self.situation, frame, &step.deed, to.as_ref())?;
        let effect = match &step.deed {
            Deed::Message(words) => Effect::Show(to, Sight::Message(scope.phrase(words))),
            Deed::ActionBar(words) => Effect::Show(to, Sight::ActionBar(scope.phrase(words))),
            Deed::Title(title, subtitle) => {
                let subtitle = subtitle.as_ref().map(|words| scope.phrase(words));
                Effect::Show(to, Sight::Title(scope.phrase(title), subtitle))
            }
            Deed::Sound(sound) => Effect::Show(to, Sight::Sound(*sound)),
            Deed::Dialog(name) => Effect::Open(Window::dialog(frame, name)),
            Deed::Menu(name) => Effect::Open(Window::menu(frame, name)),
            Deed::Close => Effect::Close,
            Deed::Kick(words) => Effect::Kick(scope.text(words)),
            Deed::Refuse(words) => return Err(Stop::Refused(scope.text(words))),
            Deed::Malformed(cause) => return Err(cause.clone().into()),
            Deed::Set(values) => return self.assign(frame, values, false),
            Deed::Add(values) => return self.assign(frame, values, true),
            Deed::Pay(amounts) => return self.pay(frame, amounts, to),
            Deed::Charge(amounts) => {
                let sums = self.sums(frame, amounts, f64::ceil)?;
                return add_up(&mut self.situation.charges, sums);
            }
            Deed::Give(items) => {
                for (&item, count) in items {
                    let count = self.amount(frame, count, f64::floor)?;
                    Errand::add_give(&mut self.errands, &self.situation, item, count)?;
                }
                return Ok(());
            }
            Deed::Rcon { command, expect, server } => {
                let errand = Errand::own(scope, player, command, expect, server.as_deref())?;
                self.errands.push(errand);
                return Ok(());
            }
            Deed::Send(world) => {
                self.destination = Some(world.to_string());
                return Ok(());
            }
            Deed::Run(action, with) => return self.run(frame, action, with),
            Deed::All(steps) => return self.steps(frame, steps),
            Deed::Random(steps) => {
                let key = frame.script.qualify(&format!("rolls.{}", step.offset()));
                let rng = self.rolls.rng(&self.situation.saved, key);
                let chosen = steps.choose(rng).map(std::slice::from_ref);
                return self.steps(frame, chosen.unwrap_or_default());
            }
        };
        self.effects.push(effect);
        Ok(())
    }

    /// Every formula sees the variables as they were before the first was assigned.
    fn assign(&mut self, frame: &Frame, formulas: &Formulas, adds: bool) -> Planned {
        for (name, value) in self.values(frame, formulas)? {
            let before = self.situation.scope(frame).value(name).as_ref().and_then(as_number);
            let sum = before.zip(as_number(&value)).map(|(before, more)| number(before + more));
            let unfit = || format!("the variable `{name}` cannot hold what it was given");
            let wanted = if adds { sum.ok_or_else(unfit)? } else { value };
            let variable = frame.script.variables.get(name).ok_or_else(unfit)?;
            let after = variable.fit(&wanted).ok_or_else(unfit)?;

            let (range, wanted) = (variable.range(), as_number(&wanted).unwrap_or_default());
            let is_less = before.is_some_and(|before| wanted < before);
            if is_less && (adds || formulas[name].subtracts_from(name)) {
                if wanted < *range.start() {
                    return Err(tr!("modules.too-few", name = name).into());
                }
                self.spends = true;
            } else if adds && wanted > *range.end() {
                self.full = Some(name.to_owned());
            } else {
                self.gains = true;
            }
            self.store(frame.script.qualify(name), to_json(&after));
        }
        Ok(())
    }

    fn pay(&mut self, frame: &Frame, amounts: &Formulas, to: Option<Player>) -> Planned {
        let sums = self.sums(frame, amounts, f64::floor)?;
        let Some(other) = to.filter(|other| other.id() != self.situation.player.id()) else {
            return add_up(&mut self.situation.pays, sums);
        };
        match self.gift.get_or_insert_with(|| (other.clone(), Sums::new())) {
            (first, gift) if *first == other => add_up(gift, sums),
            _ => Err("one list of actions can pay only one other player".to_owned().into()),
        }
    }

    fn run(&mut self, frame: &Frame, name: &str, with: &Formulas) -> Planned {
        let (library, player) = (self.situation.library.clone(), self.situation.player.clone());
        let given = self.values(frame, with)?.into_iter();
        let module = name.split_once('.').map_or(&*frame.script.name, |(module, _)| module);
        if !self.situation.scope(frame).passes(Test::Module, module) {
            return Err(tr!("modules.off").into());
        }
        let Some((script, own_name)) = library.action(&frame.script, name) else {
            let call = given.fold(Call::new(&player), |call, (name, value)| call.with(name, value));
            self.effects.push(Effect::Act(name.to_owned(), call));
            return Ok(());
        };
        let action = script.actions.get(own_name).ok_or(Stop::Barred(Refusal::Gone))?;
        let most = *library.config.max_depth;
        if self.depth >= most {
            let cause =
                format!("stopped at `{name}`: actions run each other more than {most} deep");
            return Err(format!("{cause}, which is `max-depth`").into());
        }
        if let Some(node) = action.permission.as_ref().filter(|node| node.0 != EVERYONE) {
            player.require(library.permission(&node.0)).map_err(Stop::Barred)?;
        }
        let inner = if script.name == frame.script.name {
            frame.clone()
        } else {
            Frame { typed: frame.typed.clone(), ..Frame::of(script) }
        };
        let inner = given.fold(inner, |inner, (name, value)| inner.with(name, value));
        let key = cooldown_key(script, "actions", own_name);
        self.cool_down(&inner, key, action.cooldown, action.cooldown_message.as_deref())?;
        self.depth += 1;
        self.steps(&inner, &action.steps)?;
        self.depth -= 1;
        Ok(())
    }

    fn values<'a>(&self, frame: &Frame, formulas: &'a Formulas) -> Planned<Vec<(&'a str, Value)>> {
        let scope = self.situation.scope(frame);
        formulas.iter().map(|(name, it)| Ok((name.as_str(), it.value(&scope)?))).collect()
    }

    fn sums(&self, frame: &Frame, amounts: &Formulas, round: fn(f64) -> f64) -> Planned<Sums> {
        amounts.iter().map(|(id, it)| Ok((id.clone(), self.amount(frame, it, round)?))).collect()
    }

    fn amount(&self, frame: &Frame, formula: &Formula, round: fn(f64) -> f64) -> Planned<u64> {
        match formula.number(&self.situation.scope(frame))? {
            amount if amount < 0.0 => Err(format!("an amount is below zero: {formula}").into()),
            amount => Ok(round(amount) as u64),
        }
    }
}

fn add_up(total: &mut Sums, more: Sums) -> Planned {
    for (currency, amount) in more.into_iter().filter(|(_, amount)| *amount > 0) {
        let sum = total.entry(currency).or_default();
        *sum = sum.checked_add(amount).ok_or(Stop::Barred(Refusal::Overflow))?;
    }
    Ok(())
}

impl From<String> for Stop {
    fn from(fault: String) -> Self {
        Self::Fault(fault)
    }
}

impl From<Text> for Stop {
    fn from(reason: Text) -> Self {
        Self::Barred(reason.into())
    }
}
