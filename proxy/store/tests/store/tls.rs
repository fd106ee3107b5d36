//! `sslmode` and `sslrootcert`, against a server whose certificate is for "localhost".

use vestibule_store::Store;

use crate::server::server;
use crate::support::{TestStore, url};

#[test]
#[ignore = "needs PostgreSQL"]
fn a_connection_is_as_safe_as_its_url_asks() {
    let subject = TestStore::postgres();
    let cases = [
        ("127.0.0.1", "sslmode=disable", Ok(false)),
        ("127.0.0.1", "", Ok(true)),
        ("127.0.0.1", "sslmode=require", Ok(true)),
        ("127.0.0.1", "sslmode=verify-ca&sslrootcert=ca.crt", Ok(true)),
        ("localhost", "sslmode=verify-full&sslrootcert=ca.crt", Ok(true)),
        ("127.0.0.1", "sslmode=verify-full&sslrootcert=ca.crt", Err("not valid for name")),
        ("localhost", "sslmode=verify-full", Err("UnknownIssuer")),
        ("localhost", "sslmode=require&sslrootcert=other-ca.crt", Err("UnknownIssuer")),
        ("localhost", "sslrootcert=other-ca.crt", Err("UnknownIssuer")),
        ("localhost", "sslrootcert=missing.crt", Err("missing.crt")),
    ];
    for (number, (host, options, expected)) in cases.into_iter().enumerate() {
        let (port, database) = (server().port, &subject.database);
        let own = format!("hostaddr=127.0.0.1&application_name=case{number}");
        match (Store::connect(&url(&format!("{host}:{port}/{database}?{own}&{options}"))), expected)
        {
            (Ok(_open), Ok(is_encrypted)) => {
                let ssl = subject.sql(&format!(
                    "SELECT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
                    WHERE application_name = 'case{number}'"
                ));
                assert_eq!(ssl, if is_encrypted { "t" } else { "f" }, "{options}");
            }
            (Err(error), Err(cause)) => assert!(error.to_string().contains(cause), "{error}"),
            (result, _) => panic!("{host} with {options}: {:?}", result.err()),
        }
    }
}
