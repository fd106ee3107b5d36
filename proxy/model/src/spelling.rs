//! Telling what an owner meant from what they wrote.

/// More choices than this are not listed.
const MAX_LISTED: usize = 12;

/// The end of a sentence about an unknown name: the nearest of `known` if one is near, or else
/// all of them if they are few, or else nothing.
///
/// ```
/// # use vestibule_model::did_you_mean;
/// assert_eq!(did_you_mean("wlof", ["bat", "wolf"]), "; did you mean `wolf`?");
/// assert_eq!(did_you_mean("dragon", ["bat", "wolf"]), "; the choices are `bat`, `wolf`");
/// ```
pub fn did_you_mean(written: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let known = Vec::from_iter(known);
    let known = || known.iter().map(AsRef::as_ref);
    match nearest_name(written, known()) {
        Some(name) => format!("; did you mean `{name}`?"),
        None if (1..=MAX_LISTED).contains(&known().len()) => {
            format!("; the choices are `{}`", Vec::from_iter(known()).join("`, `"))
        }
        None => String::new(),
    }
}

/// Within one slip for every three letters, or else one that only adds to what was written.
pub fn nearest_name<'a>(written: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let written = fold_name(written);
    let slips = (written.len() / 3).max(1);
    let near = known.filter_map(|name| {
        let folded = fold_name(name);
        let adds = written.len() > 3 && folded.contains(&written);
        let may_be_near = folded.len().abs_diff(written.len()) <= slips;
        let distance = (adds || may_be_near).then(|| strsim::osa_distance(&written, &folded))?;
        (adds || distance <= slips).then_some((distance, name))
    });
    near.min_by_key(|(distance, _)| *distance).map(|(_, name)| name)
}

/// What is the same in `minecraft:keep_away`, `KEEP_AWAY` and `keep-away`.
pub fn fold_name(name: &str) -> String {
    let name = name.trim().to_lowercase();
    name.strip_prefix("minecraft:").unwrap_or(&name).replace(['_', ' '], "-")
}
