mod any_order;
mod any_screen;
mod peers;
mod presentation;
mod relay;
mod rig;
mod screen;
mod watch;
