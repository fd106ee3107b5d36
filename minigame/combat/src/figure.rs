/// A number as a player should read it: at most `decimals` places, no trailing zeros, and
/// short however large it grows.
pub fn figure(number: f64, decimals: usize) -> String {
    let (scaled, suffix, decimals) = match number.abs() {
        ..1e4 => (number, "", decimals),
        ..1e6 => (number / 1e3, "k", 1),
        ..1e9 => (number / 1e6, "M", 1),
        _ => return format!("{number:.1e}"),
    };
    let digits = format!("{scaled:.decimals$}");
    let trimmed =
        if decimals == 0 { &digits } else { digits.trim_end_matches('0').trim_end_matches('.') };
    format!("{trimmed}{suffix}")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use vestibule_api::testkit::Kit;
    use vestibule_api::{Amount, Language};

    use super::*;

    #[test]
    fn a_figure_can_be_typed_back_in_every_language() {
        let mut kit = Kit::builder().start().unwrap();
        for (name, language) in [("Ann", Language::English), ("Ana", Language::Spanish)] {
            let player = kit.join(name);
            kit.speak(&player, language);
            proptest!(|(digits in 1.0..10.0f64, power in 0..40, decimals in 0..=2usize)| {
                let number = digits * 10f64.powi(power);
                let read = Amount::typed_by(&player, &figure(number, decimals)).unwrap().decimal();
                prop_assert!((read - number).abs() <= (number * 0.05).max(0.5));
            });
        }
    }

    #[test]
    fn figures_are_short() {
        let figures = [0.0, 6.666, 100.0, 12_340.0, 5e6, 7.21e30].map(|number| figure(number, 2));
        assert_eq!(figures, ["0", "6.67", "100", "12.3k", "5M", "7.2e30"]);
        assert_eq!(figure(100.0, 0), "100");
    }
}
