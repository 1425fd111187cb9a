-- Turns that auto-save judged, and saves that wait for the store.
CREATE TABLE captures (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at INTEGER NOT NULL,
  state TEXT NOT NULL,
  memory_id TEXT NOT NULL, -- the id that the store was, or will be, asked for
  rejected_by INTEGER,     -- a batch
  attempts INTEGER NOT NULL DEFAULT 0,
  error TEXT NOT NULL DEFAULT '',
  projects TEXT NOT NULL,
  signature BLOB,
  capture TEXT NOT NULL,
  turn TEXT
) STRICT;
CREATE INDEX captures_by_state ON captures (state, at);
CREATE INDEX captures_by_memory ON captures (memory_id);
CREATE INDEX changes_by_former_id ON changes (former_id) WHERE former_id IS NOT NULL;

-- Fingerprints of the turns that were saved or held, and how far `learn` has read each transcript.
CREATE TABLE judged_turns (fingerprint INTEGER PRIMARY KEY) STRICT;
CREATE TABLE transcripts (path TEXT PRIMARY KEY, bookmark TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- One for each forgotten memory. It holds no text, so it outlives emptying the trash.
CREATE TABLE tombstones (
  memory_id TEXT PRIMARY KEY,
  auto_saved INTEGER NOT NULL,
  projects TEXT NOT NULL,
  signature BLOB NOT NULL
) STRICT;

-- Agents' changes that the user has looked at, and the batch that said so.
CREATE TABLE reviewed_changes (
  batch INTEGER NOT NULL,
  position INTEGER NOT NULL,
  reviewed_by INTEGER NOT NULL,
  PRIMARY KEY (batch, position)
) STRICT, WITHOUT ROWID;

-- Projects that were renamed, for the captures and tombstones that still have the old name.
CREATE TABLE renames (batch INTEGER PRIMARY KEY, former TEXT NOT NULL, name TEXT NOT NULL) STRICT;
