//! What a file's records and rules must be for a proxy to start on them.

use serde_json::Value;
use uuid::Uuid;
use vestibule_model::StoredRecord;
use vestibule_runtime::RecordTypes;
use vestibule_store::Validator;

use super::undone::ERASED;
use crate::access::Rule;

pub(super) struct ModuleValidator(pub(super) RecordTypes);

impl Validator for ModuleValidator {
    fn record(&self, account: Uuid, record: &StoredRecord, is_strict: bool) -> Result<(), String> {
        self.0.check(account, record, is_strict)
    }

    fn rule(&self, key: &str, json: &[u8], is_strict: bool) -> Result<(), String> {
        let rule = Rule::decode(key, json).map_err(|error| format!("the rule {key:?}: {error}"))?;
        if !is_strict || key.starts_with(ERASED) {
            return Ok(());
        }
        let rule = rule.ok_or_else(|| format!("there is no such rule as {key:?}"))?;
        let (our_key, our_json) = rule.encode();
        // Under another key it could never be lifted.
        if our_key != key {
            return Err(format!("the rule {key:?} must be written {our_key:?}"));
        }
        let parse = |json: &[u8]| serde_json::from_slice::<Value>(json).unwrap_or_default();
        let (written, read) = (parse(json), parse(&our_json.unwrap_or_default()));
        let mut fields = written.as_object().into_iter().flatten().map(|(field, _)| field);
        let unknown = fields.find(|field| read.get(field).is_none());
        unknown.map_or(Ok(()), |field| Err(format!("the rule {key:?} has no key {field:?}")))
    }
}
