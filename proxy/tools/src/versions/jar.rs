//! Mojang's server jar, and its data generator.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use zip::ZipArchive;

use super::About;
use crate::progress;

/// It is a few hundred bytes.
const MAX_ABOUT_BYTES: u64 = 64 << 10;

/// How much of a failed generator's output is shown.
const LAST_LINES: usize = 12;

pub(super) struct ServerJar {
    path: PathBuf,
    pub(super) about: About,
}

impl ServerJar {
    pub(super) fn open(path: PathBuf) -> Result<Self> {
        let read = || {
            let not_a_server = "it is not Mojang's server jar";
            let mut jar = ZipArchive::new(File::open(&path)?).context(not_a_server)?;
            About::read(jar.by_name("version.json").context(not_a_server)?.take(MAX_ABOUT_BYTES))
        };
        let about = read().with_context(|| format!("cannot add {}", path.display()))?;
        Ok(Self { path: path::absolute(&path)?, about })
    }

    /// Runs it in `scratch`, where it also unpacks its libraries. Returns the folder of its output.
    pub(super) fn generate(&self, java: &Path, scratch: &Path) -> Result<PathBuf> {
        let output = path::absolute(scratch.join("generated"))?;
        // A bare name is looked for on the PATH, and any other must not be taken from `scratch`.
        let program =
            if java.components().count() > 1 { path::absolute(java)? } else { java.into() };
        let (said, says) = io::pipe()?;
        eprintln!("Running the data generator of {}. It can take a minute.", self.about.id);
        let mut generator = Command::new(program)
            .args(["-DbundlerMainClass=net.minecraft.data.Main", "-jar"])
            .arg(&self.path)
            .args(["--all", "--output"])
            .arg(&output)
            .current_dir(scratch)
            .stdin(Stdio::null())
            .stdout(says.try_clone()?)
            .stderr(says)
            .spawn()
            .map_err(|error| anyhow!("cannot run {}: {error}. {}", java.display(), self.needs()))?;

        let (spinner, mut last_lines) = (progress::spinner(), VecDeque::new());
        for line in BufReader::new(said).split(b'\n') {
            let line = String::from_utf8_lossy(&line?).replace(char::is_control, " ");
            spinner.set_message(line.clone());
            last_lines.push_back(line);
            last_lines.drain(..last_lines.len().saturating_sub(LAST_LINES));
        }
        let (status, last_lines) = (generator.wait()?, Vec::from(last_lines).join("\n"));
        let needs = self.needs();
        ensure!(
            status.success() && output.join("reports").is_dir(),
            "the data generator wrote no reports ({status}). {needs} The jar must be Mojang's own, \
             and not Paper's or a mod loader's. It ended with:\n{last_lines}"
        );
        Ok(output)
    }

    fn needs(&self) -> String {
        let java = self.about.java_version.map_or(String::new(), |it| format!(" {it} or newer"));
        format!(
            "{} needs Java{java}: install it, or name the one that your server runs on with --java.",
            self.about.id
        )
    }
}
