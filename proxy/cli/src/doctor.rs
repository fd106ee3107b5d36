//! `vestibule doctor`

use std::path::Path;

use clap::Args;
use vestibule_host::config::{Address, Overrides};
use vestibule_tools::Properties;
use vestibule_tools::doctor::{Examination, Finding, Severity, examine};

use crate::dir::Dir;

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    dir: Dir,
    /// The server behind the proxy, as for `run`.
    #[arg(long, value_name = "ADDR")]
    backend: Option<Address>,
    /// A backend's server.properties, or its folder. Give one for each backend.
    #[arg(long, value_name = "[NAME=]FILE")]
    properties: Vec<String>,
    /// A firewall or a container keeps all but the proxy from the backends' ports.
    #[arg(long)]
    firewalled: bool,
}

pub(crate) fn doctor(options: Options) -> anyhow::Result<()> {
    let Options { dir, backend, properties, firewalled } = options;
    dir.ensure_exists()?;
    let proxy = dir.configure(Overrides { backend, ..Overrides::default() })?;
    proxy.warnings().iter().for_each(|warning| eprintln!("{warning}"));
    println!("No faults in {}", dir.folder().config().display());

    let properties = properties.iter().map(|given| read(given)).collect::<Result<_, _>>()?;
    let examination = Examination { properties, is_firewalled: firewalled };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let findings = runtime.block_on(examine(&proxy, examination)).map_err(anyhow::Error::msg)?;
    findings.chunk_by(|a, b| a.severity == b.severity).for_each(print);

    println!();
    match findings.iter().filter(|finding| finding.severity.must_change()).count() {
        0 => println!("Nothing that could be checked must change."),
        1 => anyhow::bail!("1 thing must change; a server reads its file only when it starts"),
        count => {
            anyhow::bail!("{count} things must change; a server reads its file only when it starts")
        }
    }
    Ok(())
}

fn read(given: &str) -> anyhow::Result<(Option<String>, Properties)> {
    let (name, path) = match given.split_once('=') {
        Some((name, path)) if !Path::new(given).exists() => (Some(name.to_owned()), path),
        _ => (None, given),
    };
    let path = Path::new(path);
    let file = if path.is_dir() { &path.join("server.properties") } else { path };
    Ok((name, Properties::read(file)?))
}

/// Prints findings that have one severity, under its heading.
fn print(findings: &[Finding]) {
    let heading = match findings[0].severity {
        Severity::Effect => "What players will notice",
        Severity::Exposed => "DANGER: reachable without the proxy",
        Severity::MaybeExposed => "Perhaps reachable without the proxy",
        Severity::Broken => "Must change",
        Severity::Advice => "Worth changing",
        Severity::Unknown => "Not known",
        Severity::Fine => "Fine",
    };
    println!("\n{heading}");
    for Finding { backend, text, changes, .. } in findings {
        println!("  {}: {text}", backend.as_deref().unwrap_or("the proxy"));
        changes.iter().for_each(|change| println!("      {change}"));
    }
}
