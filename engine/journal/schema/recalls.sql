CREATE TABLE recalls (
  id INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  kind TEXT NOT NULL,
  agent TEXT NOT NULL,
  conversation TEXT NOT NULL,
  project TEXT NOT NULL,
  took INTEGER NOT NULL, -- microseconds
  bytes INTEGER NOT NULL,
  error TEXT NOT NULL,
  prompt TEXT NOT NULL
) STRICT;
CREATE INDEX recalls_by_conversation ON recalls (conversation);

CREATE TABLE injections (
  recall INTEGER NOT NULL,
  position INTEGER NOT NULL,
  memory_id TEXT NOT NULL,
  text TEXT NOT NULL,
  PRIMARY KEY (recall, position)
) STRICT, WITHOUT ROWID;
