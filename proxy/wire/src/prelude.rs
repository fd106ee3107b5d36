//! What the code of a packet is written with: its kind and phase, and the readers and writers.

pub(crate) use bytes::BufMut;

pub(crate) use crate::decode::{Decoded, MAX_STRING, Reader};
pub(crate) use crate::encode::{Encode, finite, truncate};
pub(crate) use crate::packet::*;
pub(crate) use crate::phase::*;
pub(crate) use crate::{Change, Error, Frame, Malformed, Protocol, Writer};
