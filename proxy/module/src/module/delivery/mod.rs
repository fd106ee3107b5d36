//! Deliveries: exchanges with the backend, which no transaction can cover.
//!
//! The charge and the intent are stored first. Each command is then sent once. If all are done the
//! delivery is confirmed, and if none was it is refunded. Anything between, or unknown, stays
//! stored until staff resolve it.

mod guards;
mod records;
mod sending;
mod settling;
mod staff;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use vestibule_model::{Refusal, Text};

use crate::{RconCommand, RconReport};

pub(super) use self::records::{AccountDeliveries, DeliveryIndex};
pub use self::staff::{StaffReply, UnresolvedDelivery};

/// What it takes to finish an exchange with the backend, or to undo it, even after a restart.
/// See [`Context::deliver`](crate::Context::deliver).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Delivery {
    /// By currency. Taken at the start, and given back by a refund.
    pub charges: BTreeMap<String, u64>,
    /// By currency. Paid when it is confirmed.
    pub pays: BTreeMap<String, u64>,
    /// The module's own, for [`Module::on_settle`](crate::Module::on_settle). Keep it small.
    pub data: Json,
}

impl Delivery {
    /// One with no charge or payment yet.
    pub fn new(data: Json) -> Self {
        Self { data, ..Self::default() }
    }

    /// Sets what is charged of each of these currencies.
    #[must_use]
    pub fn charge(mut self, sums: impl IntoIterator<Item = (impl Into<String>, u64)>) -> Self {
        self.charges.extend(sums.into_iter().map(|(currency, sum)| (currency.into(), sum)));
        self
    }

    /// Sets what is paid of each of these currencies.
    #[must_use]
    pub fn pay(mut self, sums: impl IntoIterator<Item = (impl Into<String>, u64)>) -> Self {
        self.pays.extend(sums.into_iter().map(|(currency, sum)| (currency.into(), sum)));
        self
    }
}

/// One command of a delivery, and how to tell whether it did its part.
pub struct DeliveryStep {
    command: RconCommand,
    judge: Judge,
    is_check: bool,
}

type Judge = Box<dyn FnOnce(&RconReport, &mut Json) -> Verdict + Send>;

impl DeliveryStep {
    /// `judge` is asked only if the backend reports on the command. It may note what happened in
    /// the delivery's [`data`](Delivery::data).
    pub fn new(
        command: RconCommand,
        judge: impl FnOnce(&RconReport, &mut Json) -> Verdict + Send + 'static,
    ) -> Self {
        Self { command, judge: Box::new(judge), is_check: false }
    }

    /// A step that only asks something, such as whether there is room. It changes nothing, so it
    /// leaves no doubt if its answer is lost or a later step fails.
    pub fn check(
        command: RconCommand,
        judge: impl FnOnce(&RconReport) -> Verdict + Send + 'static,
    ) -> Self {
        Self { is_check: true, ..Self::new(command, |report, _| judge(report)) }
    }
}

/// What the backend's report on a [`DeliveryStep`] means.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// It did its part.
    Done,
    /// It changed nothing, and the rest must not go ahead. The reason is for the player.
    Failed(Text),
    /// It may have done all, a part or nothing.
    Unknown,
}

/// How a delivery ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    /// The charge is kept, and the payment made.
    Confirmed,
    /// The charge is given back.
    Refunded,
}

/// Why a delivery was not confirmed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum DeliveryError {
    /// It could not be stored or paid for, so nothing changed.
    NotBegun(Refusal),
    /// The backend could not be reached. It is refunded.
    NotSent,
    /// A step [failed](Verdict::Failed) before any was done. It is refunded.
    Refused(Text),
    /// It waits for staff, under this number.
    Unresolved(u32),
    /// Steps that were [run with nothing stored](crate::Context::run_steps) may or may not be done.
    Unknown,
}
