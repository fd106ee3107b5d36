//! azalea-protocol always depends on `socks5-impl`, which is under the GPL, but calls it only from
//! its `connecting` feature, which is off here. This empty crate takes its place.
