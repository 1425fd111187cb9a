CREATE TABLE memories (
	seq INTEGER PRIMARY KEY,
	id TEXT NOT NULL UNIQUE,
	revision INTEGER NOT NULL,
	born INTEGER NOT NULL, -- created_at in microseconds, to sort by
	digest INTEGER NOT NULL, -- of content, to find twins by
	forgotten INTEGER NOT NULL,
	marked INTEGER NOT NULL, -- it has a pin, a trigger or an expiry
	pinned INTEGER NOT NULL,
	namespace TEXT NOT NULL,
	type TEXT NOT NULL,
	importance REAL NOT NULL,
	tags TEXT NOT NULL,
	rooms TEXT,
	author TEXT,
	author_type TEXT,
	source TEXT,
	source_type TEXT,
	created_at TEXT NOT NULL,
	updated_at TEXT,
	recall_count INTEGER NOT NULL,
	access_count INTEGER NOT NULL,
	last_accessed TEXT,
	forgotten_at TEXT,
	forget_reason TEXT,
	metadata TEXT,
	content TEXT NOT NULL
);
CREATE INDEX by_age ON memories (forgotten, born);
CREATE INDEX by_revision ON memories (revision);
CREATE INDEX by_digest ON memories (digest);
CREATE INDEX by_tail ON memories (substr(id, -4));
CREATE INDEX marks ON memories (born) WHERE marked;
CREATE INDEX in_rooms ON memories (seq) WHERE rooms IS NOT NULL;

CREATE TABLE purged (revision INTEGER, id TEXT, PRIMARY KEY (revision, id)) WITHOUT ROWID;

-- The rest is derived from memories, in the transaction that changes them.

-- The tags of live memories.
CREATE TABLE tags (
	folded TEXT, tag TEXT, born INTEGER, seq INTEGER, namespace TEXT NOT NULL,
	PRIMARY KEY (folded, tag, born, seq)
) WITHOUT ROWID;

CREATE TABLE scopes (scope INTEGER PRIMARY KEY, namespace TEXT NOT NULL, projects TEXT NOT NULL, UNIQUE (namespace, projects));
CREATE TABLE cards (block INTEGER PRIMARY KEY, cards BLOB NOT NULL);
CREATE TABLE vectors (seq INTEGER PRIMARY KEY, vector BLOB NOT NULL);
CREATE TABLE postings (term TEXT, block INTEGER, postings BLOB NOT NULL, PRIMARY KEY (term, block)) WITHOUT ROWID;
