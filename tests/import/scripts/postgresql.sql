\connect shop
SET search_path = public, pg_catalog;
CREATE TYPE mood AS ENUM ('sad', 'ok');
CREATE DOMAIN price AS numeric(9,2) NOT NULL CHECK (VALUE > 0);
CREATE FUNCTION touch() RETURNS trigger AS $b$ BEGIN CREATE TABLE no (a int); END $b$ LANGUAGE plpgsql;
CREATE TABLE users (id serial, key text DEFAULT 'a;b'::text NOT NULL, m public.mood, tags text[]);
CREATE TABLE sales.users (id bigint GENERATED ALWAYS AS IDENTITY (START WITH 5) PRIMARY KEY);
CREATE TABLE admins (level int) INHERITS (users);
CREATE TABLE pay (user_id int, total price, at timestamptz) PARTITION BY RANGE (at);
CREATE TABLE pay_1 PARTITION OF pay FOR VALUES FROM ('2020-01-01') TO ('2021-01-01');
CREATE TEMP TABLE scratch (a int);
ALTER TABLE ONLY public.users ADD CONSTRAINT users_pkey PRIMARY KEY (id), OWNER TO app;
ALTER TABLE pay ADD FOREIGN KEY (user_id) REFERENCES users ON DELETE CASCADE NOT VALID;
CREATE UNIQUE INDEX by_key ON users USING btree (lower(key));
CREATE UNIQUE INDEX ON pay (user_id) WHERE total > 0;
CREATE TRIGGER t BEFORE UPDATE OF key ON users FOR EACH ROW EXECUTE FUNCTION touch();
COMMENT ON COLUMN public.users.key IS 'It''s a key';
