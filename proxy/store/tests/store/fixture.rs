//! Stores as released versions wrote them. These files never change, and every later version
//! must read all that is in them.

use std::path::{Path, PathBuf};

use crate::place::{Place, copy_files, export, sorted};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(name)
}

fn contents() -> Vec<String> {
    sorted(&std::fs::read_to_string(fixture("export.jsonl")).unwrap())
}

#[test]
fn a_folder_of_format_1_opens_whole() {
    let place = Place::embedded();
    copy_files(&fixture("store"), &place.folder.path().join("store"));
    assert_eq!(sorted(&export(&mut place.open())), contents());
    let newcomer = place.open().admit(uuid::Uuid::max(), "Alex").unwrap();
    assert!(newcomer.backend_name != "Alex" && newcomer.claimed_names.is_empty());
}

#[test]
fn an_export_of_format_1_goes_whole_into_either_store() {
    for place in [Some(Place::embedded()), Place::postgres()].into_iter().flatten() {
        place.location.import(&fixture("export.jsonl")).unwrap();
        assert_eq!(sorted(&export(&mut place.open())), contents());
    }
}
