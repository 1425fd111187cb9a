-- Memories dismissed together share a batch and a suggestion number.
CREATE TABLE dismissals (
  batch INTEGER NOT NULL,
  suggestion INTEGER NOT NULL,
  kind TEXT NOT NULL,
  memory_id TEXT NOT NULL
) STRICT;

-- Servers give out no vectors, so prune embeds their texts here.
CREATE TABLE vectors (
  text_hash INTEGER PRIMARY KEY,
  scale REAL NOT NULL,
  vector BLOB NOT NULL
) STRICT;
