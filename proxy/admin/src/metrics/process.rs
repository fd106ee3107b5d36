//! The series that Prometheus expects of any process. They come from Linux's `/proc`, and are
//! left out where there is none.

use std::fs;

use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;

/// The unit of the times in `/proc`, whatever the kernel's own tick is.
const TICKS_PER_SECOND: f64 = 100.0;

pub(super) fn register(registry: &mut Registry) {
    let read = |path| fs::read_to_string(path).unwrap_or_default();
    if let Some(seconds) = cpu_seconds(&read("/proc/self/stat")) {
        registry.register("cpu_seconds", "User and system CPU time", ConstCounter::new(seconds));
    }
    let status = read("/proc/self/status");
    let field = |name| first_number_after(&status, name);
    let open_files = fs::read_dir("/proc/self/fd").ok().map(|files| files.count() as i64);
    let file_limit = first_number_after(&read("/proc/self/limits"), "Max open files");
    for (name, help, value) in [
        ("resident_memory_bytes", "Memory in use", field("VmRSS:").map(|kib| kib * 1024)),
        ("threads", "Threads", field("Threads:")),
        ("open_fds", "Open files and sockets", open_files),
        ("max_fds", "The limit on open files and sockets", file_limit),
    ] {
        value.into_iter().for_each(|value| registry.register(name, help, ConstGauge::new(value)));
    }
}

/// The program's name, in brackets, may hold anything, so the fields are counted from its end.
fn cpu_seconds(stat: &str) -> Option<f64> {
    let mut fields = stat.rsplit_once(')')?.1.split_whitespace().skip(11).map(str::parse::<f64>);
    let (user, system) = (fields.next()?.ok()?, fields.next()?.ok()?);
    Some((user + system) / TICKS_PER_SECOND)
}

fn first_number_after(text: &str, heading: &str) -> Option<i64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(heading))?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cpu_time_is_found_whatever_the_program_is_called() {
        let stat = "42 (a) b (c) S 1 42 42 0 -1 4194560 900 0 3 0 150 25 7 7 20 0 9 0";
        assert_eq!(cpu_seconds(stat), Some(1.75));
        assert_eq!(cpu_seconds(""), None);
    }
}
