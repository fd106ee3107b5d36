mod any_order;
mod peers;
mod presentation;
mod relay;
mod rig;
mod watch;
