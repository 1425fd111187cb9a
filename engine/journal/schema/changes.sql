CREATE TABLE batches (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at INTEGER NOT NULL,
  label TEXT NOT NULL,
  actor TEXT NOT NULL,
  role TEXT NOT NULL,
  conversation TEXT NOT NULL,
  size INTEGER NOT NULL,
  state TEXT NOT NULL,
  touched_at INTEGER NOT NULL -- when it last changed the store, by an undo too
) STRICT;
CREATE INDEX batches_by_touch ON batches (touched_at);

CREATE TABLE changes (
  batch INTEGER NOT NULL,
  position INTEGER NOT NULL,
  memory_id TEXT NOT NULL,
  former_id TEXT, -- the id that was asked for, where the store chose another
  op TEXT NOT NULL,
  state TEXT NOT NULL,
  before TEXT,
  after TEXT NOT NULL,
  UNIQUE (batch, position)
) STRICT;
CREATE INDEX changes_by_memory ON changes (memory_id);

CREATE TABLE trash (
  memory_id TEXT PRIMARY KEY,
  memory TEXT NOT NULL
) STRICT;

CREATE TABLE uses (
  memory_id TEXT PRIMARY KEY,
  injected INTEGER NOT NULL,
  read INTEGER NOT NULL,
  untold INTEGER NOT NULL, -- injections that the server has not heard of
  at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
