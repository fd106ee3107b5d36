//! Sorting more keys than fit in memory. sled takes them many times faster in order, and then
//! keeps much less about each page in memory.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

/// What is sorted in memory at once.
const RUN_BYTES: usize = if cfg!(test) { 1 << 10 } else { 16 << 20 };

/// What a pair takes in memory beyond its bytes, with the allocator's share.
const PAIR_BYTES: usize = 80;

type Pair = (Vec<u8>, Vec<u8>);

pub(super) struct Sorter<'a> {
    /// For its files, which have no names and so never outlast the process.
    folder: &'a Path,
    runs: Vec<BufReader<File>>,
    pairs: Vec<Pair>,
    bytes: usize,
}

impl<'a> Sorter<'a> {
    pub(super) fn new(folder: &'a Path) -> Self {
        Self { folder, runs: Vec::new(), pairs: Vec::new(), bytes: 0 }
    }

    pub(super) fn add(&mut self, key: Vec<u8>, value: Vec<u8>) -> io::Result<()> {
        self.bytes += key.capacity() + value.capacity() + PAIR_BYTES;
        self.pairs.push((key, value));
        if self.bytes >= RUN_BYTES { self.end_run() } else { Ok(()) }
    }

    /// All that was added, in order.
    pub(super) fn finish(mut self) -> io::Result<impl Iterator<Item = io::Result<Pair>>> {
        self.end_run()?;
        let (mut runs, mut heads) = (self.runs, BinaryHeap::new());
        for (index, run) in runs.iter_mut().enumerate() {
            heads.extend(read_pair(run)?.map(|pair| Reverse((pair, index))));
        }
        Ok(std::iter::from_fn(move || {
            let Reverse((pair, index)) = heads.pop()?;
            Some(read_pair(&mut runs[index]).map(|next| {
                heads.extend(next.map(|pair| Reverse((pair, index))));
                pair
            }))
        }))
    }

    fn end_run(&mut self) -> io::Result<()> {
        self.pairs.sort_unstable();
        let mut run = BufWriter::new(tempfile::tempfile_in(self.folder)?);
        for part in self.pairs.drain(..).flat_map(<[Vec<u8>; 2]>::from) {
            run.write_all(&part.len().to_ne_bytes())?;
            run.write_all(&part)?;
        }
        let mut run = run.into_inner()?;
        run.rewind()?;
        self.runs.push(BufReader::new(run));
        self.bytes = 0;
        Ok(())
    }
}

fn read_pair(run: &mut BufReader<File>) -> io::Result<Option<Pair>> {
    if run.fill_buf()?.is_empty() {
        return Ok(None);
    }
    Ok(Some((read_part(run)?, read_part(run)?)))
}

fn read_part(run: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; size_of::<usize>()];
    run.read_exact(&mut length)?;
    let mut part = vec![0; usize::from_ne_bytes(length)];
    run.read_exact(&mut part).map(|()| part)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(16))]

        #[test]
        fn it_sorts_as_memory_does(mut pairs: Vec<Pair>) {
            let folder = tempfile::tempdir().unwrap();
            let mut sorter = Sorter::new(folder.path());
            pairs.iter().cloned().for_each(|(key, value)| sorter.add(key, value).unwrap());
            pairs.sort();
            assert_eq!(Vec::from_iter(sorter.finish().unwrap().map(Result::unwrap)), pairs);
        }
    }
}
