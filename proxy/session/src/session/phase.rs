//! The client's leg: which phase it is in, and so what may be written to it.

use std::time::Duration;

use bytes::BytesMut;
use vestibule_api::DimensionId;
use vestibule_api::glam::DVec3;
use vestibule_module::{Visit, WorldId};
use vestibule_wire::{ClientConfig, ClientPlay, Format, Writer};

use crate::limits;

/// Where the runtime wants the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Goal {
    Backend(Visit),
    World { visit: Visit, world: WorldId, dimension: DimensionId },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Phase {
    /// In configuration. With `None`, nobody has begun to configure it.
    Configuring(Option<Source>),
    /// Told to finish configuration: it reads play, and still writes configuration.
    Finishing(Source),
    /// In play, with no world yet.
    Joining(Source),
    Playing(Location),
    /// Told to start configuration: it reads that, and still writes play.
    Leaving,
    Closed,
}

/// Whose registries the client is getting, or has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Source {
    Backend(Visit),
    Hosted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Location {
    Backend { visit: Visit, entity: i32 },
    World { visit: Visit, world: WorldId },
}

pub(super) struct Client {
    pub(super) output: BytesMut,
    pub(super) phase: Phase,
    pub(super) in_bundle: bool,
    /// Offers of known packs that it has yet to answer. Only the last answer counts.
    pub(super) open_offers: u8,
    /// Where it last said that its feet are, for particles.
    pub(super) position: DVec3,
    pub(super) format: Format,
    phase_began: Duration,
}

impl Goal {
    pub(super) fn visit(self) -> Visit {
        match self {
            Self::Backend(visit) | Self::World { visit, .. } => visit,
        }
    }

    pub(super) fn source(self) -> Source {
        match self {
            Self::Backend(visit) => Source::Backend(visit),
            Self::World { .. } => Source::Hosted,
        }
    }
}

impl Location {
    pub(super) fn visit(self) -> Visit {
        match self {
            Self::Backend { visit, .. } | Self::World { visit, .. } => visit,
        }
    }
}

impl Client {
    pub(super) fn new(format: Format, now: Duration) -> Self {
        Self {
            output: BytesMut::new(),
            phase: Phase::Configuring(None),
            in_bundle: false,
            open_offers: 0,
            position: DVec3::ZERO,
            format,
            phase_began: now,
        }
    }

    pub(super) fn enter(&mut self, phase: Phase, now: Duration) {
        (self.phase, self.phase_began) = (phase, now);
    }

    pub(super) fn config(&mut self) -> Option<Writer<'_, ClientConfig>> {
        matches!(self.phase, Phase::Configuring(_))
            .then(|| Writer::new(&mut self.output, self.format))
    }

    pub(super) fn play(&mut self) -> Option<Writer<'_, ClientPlay>> {
        matches!(self.phase, Phase::Joining(_) | Phase::Playing(_))
            .then(|| Writer::new(&mut self.output, self.format))
    }

    /// Returns false if the client is between phases, and cannot be asked.
    pub(super) fn request_cookie(&mut self, key: &str) -> bool {
        let is_playing = self.is_playing();
        self.config().map(|mut config| config.request_cookie(key)).is_some()
            || self.play().filter(|_| is_playing).map(|mut play| play.request_cookie(key)).is_some()
    }

    pub(super) fn is_playing(&self) -> bool {
        matches!(self.phase, Phase::Playing(_))
    }

    pub(super) fn hosted(&self) -> Option<(WorldId, Visit)> {
        match self.phase {
            Phase::Playing(Location::World { world, visit }) => Some((world, visit)),
            _ => None,
        }
    }

    /// The backend visit that it is part of, in whatever phase.
    pub(super) fn backend_visit(&self) -> Option<Visit> {
        match self.phase {
            Phase::Configuring(Some(Source::Backend(visit)))
            | Phase::Finishing(Source::Backend(visit))
            | Phase::Joining(Source::Backend(visit))
            | Phase::Playing(Location::Backend { visit, .. }) => Some(visit),
            _ => None,
        }
    }

    pub(super) fn is_overdue(&self, now: Duration) -> bool {
        let allowed = match self.phase {
            Phase::Playing(_) | Phase::Closed => return false,
            Phase::Configuring(Some(Source::Backend(_))) => limits::BACKEND_CONFIGURATION,
            _ => limits::PHASE_CHANGE,
        };
        now.saturating_sub(self.phase_began) > allowed
    }
}
