//! The store's promises, seen from outside.

#![cfg(test)]

mod contract;
mod embedded;
mod fixture;
mod place;
mod server;
mod sharing;
mod tls;
