-- An erasure finds an account's names with no scan.
CREATE INDEX names_by_account ON vestibule.names (account);
