/// What a layer or a row is made of, if that is one thing, as most are. It has no early exit, so
/// that it is vectorised.
pub(super) fn sole<T: Copy + Eq, const N: usize>(cells: &[T; N]) -> Option<T> {
    cells.iter().fold(true, |same, each| same & (*each == cells[0])).then_some(cells[0])
}
