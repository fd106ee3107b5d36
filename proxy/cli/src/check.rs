//! `vestibule check`

use vestibule_host::config::Overrides;

use crate::dir::Dir;

pub(crate) fn check(dir: &Dir) -> anyhow::Result<()> {
    dir.ensure_exists()?;
    let builder = dir.configure(Overrides::default())?;
    let warnings = builder.warnings();
    warnings.iter().for_each(|warning| eprintln!("{warning}"));
    anyhow::ensure!(builder.failures() == 0, "not every plugin can run");
    dir.folder().versions()?;
    let config = dir.folder().config();
    anyhow::ensure!(
        config.read_dir().is_ok_and(|mut entries| entries.next().is_some()),
        "there is nothing to check in {}. Give --dir the folder that holds `config`, or write the \
         defaults there with `vestibule init`",
        config.display()
    );
    match warnings.len() {
        0 => println!("No faults in {}", config.display()),
        1 => println!("No faults in {}, but 1 warning", config.display()),
        count => println!("No faults in {}, but {count} warnings", config.display()),
    }
    Ok(())
}
