CREATE TABLE vestibule.meta (
    format integer NOT NULL,
    -- Counts the changes to rules, so that proxies notice them.
    rules bigint NOT NULL
);
INSERT INTO vestibule.meta VALUES (0, 0);

CREATE TABLE vestibule.accounts (
    id uuid PRIMARY KEY,
    name text NOT NULL,
    backend_name text NOT NULL,
    claimed_names text[] NOT NULL
);
-- In a Turkish database, lower('I') would not be 'i'.
CREATE UNIQUE INDEX backend_names ON vestibule.accounts (lower(backend_name COLLATE "C"));

CREATE TABLE vestibule.names (name text PRIMARY KEY, account uuid NOT NULL);

CREATE TABLE vestibule.rules (key text PRIMARY KEY, data text NOT NULL);

-- The spare room lets a row be rewritten within its page, and its index be left alone.
CREATE TABLE vestibule.records (
    account uuid,
    name text,
    version bigint NOT NULL,
    data text NOT NULL,
    PRIMARY KEY (account, name)
) WITH (fillfactor = 70);
CREATE INDEX credits ON vestibule.records (account) WHERE name LIKE 'vestibule.credit/%';

CREATE TABLE vestibule.shared (
    name text PRIMARY KEY,
    version bigint NOT NULL,
    data text NOT NULL,
    revision bigint NOT NULL
);

CREATE TABLE vestibule.proxies (
    id uuid PRIMARY KEY,
    -- When all of its leases lapse.
    expires timestamptz NOT NULL,
    last_write bigint NOT NULL DEFAULT 0,
    -- When it last came back after letting them lapse.
    returned timestamptz
);

CREATE TABLE vestibule.leases (
    account uuid PRIMARY KEY,
    proxy uuid NOT NULL,
    token bigint GENERATED ALWAYS AS IDENTITY,
    wanted boolean NOT NULL DEFAULT false
);
CREATE INDEX leases_by_proxy ON vestibule.leases (proxy);

-- These are functions so that each is one statement: a proxy that freezes holds no lock.

-- The new token, or null if a living proxy has the lease.
CREATE FUNCTION vestibule.lease(me uuid, whose uuid, insist boolean, term interval)
RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    taken bigint;
    holder uuid;
    -- If the database was down or out of our reach, the holder may not have been able to renew either.
    grace timestamptz := term + greatest(pg_postmaster_start_time(), (
        SELECT CASE WHEN expires < now() THEN now() ELSE returned END FROM vestibule.proxies WHERE id = me
    ));
BEGIN
    INSERT INTO vestibule.leases AS l (account, proxy) VALUES (whose, me)
    ON CONFLICT (account) DO UPDATE SET proxy = me, token = DEFAULT, wanted = false
    WHERE l.proxy = me OR NOT EXISTS (
        SELECT FROM vestibule.proxies p
        WHERE p.id = l.proxy AND greatest(p.expires, grace) > now()
    )
    RETURNING token INTO taken;
    IF taken IS NULL AND insist THEN
        UPDATE vestibule.leases SET wanted = true WHERE account = whose AND NOT wanted
        RETURNING proxy INTO holder;
        PERFORM pg_notify('vestibule_news', holder::text) WHERE holder IS NOT NULL;
    END IF;
    RETURN taken;
END $$;

-- Whether the write with this serial number has now been made, by this call or an earlier one.
CREATE FUNCTION vestibule.write(
    me uuid, serial bigint,
    held uuid[], tokens bigint[],
    accounts uuid[], names text[], versions bigint[], datas text[],
    collectors uuid[], collected text[],
    shared_names text[], shared_versions bigint[], shared_datas text[], seen bigint[], new_revision bigint
) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    previous bigint;
BEGIN
    SELECT last_write INTO previous FROM vestibule.proxies WHERE id = me FOR UPDATE;
    IF previous IS NULL OR previous >= serial THEN
        RETURN previous IS NOT NULL;
    END IF;

    IF cardinality(held) > (SELECT count(*) FROM (
        SELECT FROM vestibule.leases l JOIN unnest(held, tokens) AS h (account, token) USING (account, token)
        FOR SHARE OF l
    ) AS fence) THEN
        RETURN false;
    END IF;

    IF cardinality(shared_names) > 0 THEN
        PERFORM pg_advisory_xact_lock(hashtext('vestibule.shared'));
        IF EXISTS (
            SELECT FROM vestibule.shared s JOIN unnest(shared_names, seen) AS o (name, revision) USING (name)
            WHERE s.revision IS DISTINCT FROM o.revision
        ) THEN
            RETURN false;
        END IF;
        INSERT INTO vestibule.shared
        SELECT *, new_revision FROM unnest(shared_names, shared_versions, shared_datas)
        ON CONFLICT (name) DO UPDATE SET version = excluded.version, data = excluded.data, revision = new_revision;
    END IF;

    INSERT INTO vestibule.records SELECT * FROM unnest(accounts, names, versions, datas)
    ON CONFLICT (account, name) DO UPDATE SET version = excluded.version, data = excluded.data;
    IF cardinality(collected) > 0 THEN
        DELETE FROM vestibule.records r USING unnest(collectors, collected) AS c (account, name)
        WHERE (r.account, r.name) = (c.account, c.name);
    END IF;
    PERFORM pg_notify('vestibule_news', l.proxy::text)
    FROM unnest(accounts, names) AS c (account, name) JOIN vestibule.leases l USING (account)
    WHERE c.name LIKE 'vestibule.credit/%';

    UPDATE vestibule.proxies SET last_write = serial WHERE id = me;
    RETURN true;
END $$;
